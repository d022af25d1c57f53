package lk

// blockBits sets the size of the blocks in which changes to the order are tracked.
const blockBits = 5

// ring is a tour in an array, with the last saved tour beside it. Saving and restoring cost
// as much as the changes did, not as much as the tour.
type ring struct {
	order, saved []int32
	place        []int32 // by node: its index in order
	changed      []bool  // by block
	blocks       []int32 // the changed ones
	buffer       []int32
	moved        int // counts the nodes written
}

func newRing(nodes int) ring {
	return ring{
		order: make([]int32, nodes), saved: make([]int32, nodes), place: make([]int32, nodes),
		changed: make([]bool, nodes>>blockBits+1), buffer: make([]int32, nodes),
	}
}

func (r *ring) load(tour []int32) {
	r.write(0, tour)
	r.save()
}

// wrap brings an index below twice the size back into range.
func (r *ring) wrap(index int32) int32 {
	if n := int32(len(r.order)); index >= n {
		return index - n
	}
	return index
}

func (r *ring) next(node int32) int32 { return r.order[r.wrap(r.place[node]+1)] }

func (r *ring) previous(node int32) int32 {
	return r.order[r.wrap(r.place[node]+int32(len(r.order))-1)]
}

// read fills nodes from the order, starting at an index and going round the end.
func (r *ring) read(index int32, nodes []int32) {
	copy(nodes[copy(nodes, r.order[index:]):], r.order)
}

// write is the reverse of read.
func (r *ring) write(index int32, nodes []int32) {
	r.moved += len(nodes)
	for len(nodes) > 0 {
		count := copy(r.order[index:], nodes)
		for i, node := range nodes[:count] {
			r.place[node] = index + int32(i)
		}
		for block := index >> blockBits; block <= (index+int32(count)-1)>>blockBits; block++ {
			if !r.changed[block] {
				r.changed[block], r.blocks = true, append(r.blocks, block)
			}
		}
		index, nodes = 0, nodes[count:]
	}
}

func (r *ring) span(block int32) (from, to int32) {
	return block << blockBits, min((block+1)<<blockBits, int32(len(r.order)))
}

func (r *ring) save() {
	for _, block := range r.blocks {
		from, to := r.span(block)
		copy(r.saved[from:to], r.order[from:to])
		r.changed[block] = false
	}
	r.blocks = r.blocks[:0]
}

func (r *ring) restore() {
	for _, block := range r.blocks {
		from, to := r.span(block)
		copy(r.order[from:to], r.saved[from:to])
		for i, node := range r.saved[from:to] {
			r.place[node] = from + int32(i)
		}
		r.changed[block] = false
	}
	r.moved += len(r.blocks) << blockBits
	r.blocks = r.blocks[:0]
}
