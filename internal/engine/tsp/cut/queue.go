package cut

// The subproblems that wait. The one with the lowest estimate goes first, which raises the bound
// fastest and needs no good tour. When they fill their memory, new ones go on a stack instead: the
// search finishes each subtree depth first, and so holds only one path more.

import (
	"container/heap"
	"math"
	"slices"
)

// queueMemory is roughly how many bytes the waiting subproblems may hold.
const queueMemory = 48 << 20

// subproblem is one side of a split of its parent.
type subproblem struct {
	parent   *snapshot
	split    split
	up       bool
	bound    int64   // proved
	estimate float64 // of its objective
	depth    int
}

type queue struct {
	best    byEstimate
	stack   []*subproblem
	bytes   int
	holders map[*pair]int // how many subproblems share each list of candidates
}

func (q *queue) push(p *subproblem) {
	if q.charge(p.parent, 1); q.bytes > queueMemory || len(q.stack) > 0 {
		q.stack = append(q.stack, p)
	} else {
		heap.Push(&q.best, p)
	}
}

// charge counts the memory of a subproblem that comes (+1) or goes (-1). Two share a snapshot.
func (q *queue) charge(parent *snapshot, sign int) {
	const variableBytes, cutBytes = 36, 56
	// An inequality has two bytes a node, but is shared with many relatives.
	cuts := len(parent.cuts) * (cutBytes + len(parent.slacks)/8)
	q.bytes += sign * (variableBytes*(len(parent.edges)+len(parent.slacks)) + 4*len(parent.banned) + cuts) / 2
	if len(parent.candidates) == 0 {
		return
	}
	list := &parent.candidates[0]
	before := q.holders[list]
	if q.holders[list] += sign; q.holders[list] == 0 {
		delete(q.holders, list)
	}
	if before == 0 || before+sign == 0 {
		q.bytes += sign * 4 * cap(parent.candidates)
	}
}

// pop returns nil if no subproblem waits.
func (q *queue) pop() *subproblem {
	var p *subproblem
	switch last := len(q.stack) - 1; {
	case last >= 0:
		p = q.stack[last]
		q.stack = slices.Delete(q.stack, last, last+1)
	case len(q.best) > 0:
		p = heap.Pop(&q.best).(*subproblem)
	default:
		return nil
	}
	q.charge(p.parent, -1)
	return p
}

func (q *queue) leastBound() int64 {
	least := int64(math.MaxInt64)
	for _, waiting := range [2][]*subproblem{q.best, q.stack} {
		for _, p := range waiting {
			least = min(least, p.bound)
		}
	}
	return least
}

// byEstimate implements [heap.Interface].
type byEstimate []*subproblem

func (h byEstimate) Len() int           { return len(h) }
func (h byEstimate) Less(i, j int) bool { return h[i].estimate < h[j].estimate }
func (h byEstimate) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *byEstimate) Push(p any)        { *h = append(*h, p.(*subproblem)) }

func (h *byEstimate) Pop() any {
	last := len(*h) - 1
	p := (*h)[last]
	*h = slices.Delete(*h, last, last+1)
	return p
}

// close ends the active subproblem, which holds no shorter tour or has been split.
func (s *Search) close() {
	s.active.bound = math.MaxInt64
	s.next = (*Search).resume
}

// resume takes up the next subproblem that may hold a shorter tour.
func (s *Search) resume() {
	p := s.open.pop()
	for p != nil && p.bound > s.target() {
		p = s.open.pop()
	}
	if p == nil {
		s.next = nil
		return
	}
	s.relaxation.restore(p.parent)
	s.relaxation.impose(p.split, p.up)
	s.begin(p.bound, p.depth)
}
