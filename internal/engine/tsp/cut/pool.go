package cut

import (
	"cmp"
	"slices"

	"gridwright/internal/engine/tsp/cut/separate"
)

// poolSize is how many inequalities the pool keeps. Each costs a byte a node, and time in each scan.
const poolSize = 1500

// pool keeps the inequalities that were rows lately: one that cut off a solution tends to cut off
// others, here and in other subproblems.
type pool struct {
	entries []pooled
	index   map[uint64]int // by fingerprint
	clock   int
}

type pooled struct {
	*separate.Inequality
	used int
}

// remember adds an inequality, or marks it as just used.
func (p *pool) remember(q *separate.Inequality) {
	p.clock++
	if i, known := p.index[q.Fingerprint()]; known {
		p.entries[i].used = p.clock
		return
	}
	if p.index == nil || len(p.entries) == poolSize {
		slices.SortFunc(p.entries, func(a, b pooled) int { return cmp.Compare(b.used, a.used) })
		p.entries = p.entries[:len(p.entries)*3/4]
		p.index = make(map[uint64]int, len(p.entries))
		for i, entry := range p.entries {
			p.index[entry.Fingerprint()] = i
		}
	}
	p.index[q.Fingerprint()] = len(p.entries)
	p.entries = append(p.entries, pooled{q, p.clock})
}

// violated returns the inequalities that a solution breaks.
func (p *pool) violated(solution []separate.Edge) []*separate.Inequality {
	var found []*separate.Inequality
	for _, entry := range p.entries {
		if entry.Violation(solution) > separate.LeastViolation {
			found = append(found, entry.Inequality)
		}
	}
	return found
}
