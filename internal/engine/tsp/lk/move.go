package lk

import "slices"

// maxCuts bounds the edges that one move exchanges.
const maxCuts = 1 + maxSteps*stepCuts

// move cuts the tour in several places and joins the pieces in a new way.
//
// Cut r, counted along the array, has two slots: 2r is the node before it and 2r+1 the node after it.
// So a piece runs from slot 2r+1 to slot 2r+2, and the last one round to slot 0.
type move struct {
	size int
	cuts [maxCuts]int32     // rising: the index of the node before each cut
	join [2 * maxCuts]uint8 // by slot: the slot at the other end of its new edge
}

// across returns the slot at the other end of a slot's piece.
func (m *move) across(slot uint8) uint8 {
	other := (slot - 1) ^ 1 + 1
	if other == uint8(2*m.size) {
		return 0
	}
	if slot == 0 {
		return uint8(2*m.size - 1)
	}
	return other
}

// closes reports whether the pieces form one tour.
func (m *move) closes() bool {
	pieces := 1
	for slot, last := m.join[0], uint8(2*m.size-1); slot != last; slot = m.join[(slot-1)^1+1] {
		pieces++
	}
	return pieces == m.size
}

// piece returns the index at which a piece begins, and its number of nodes. Piece p follows cut p.
func (r *ring) piece(m *move, p int) (index, nodes int32) {
	end := m.cuts[0] + int32(len(r.order))
	if p+1 < m.size {
		end = m.cuts[p+1]
	}
	return r.wrap(m.cuts[p] + 1), end - m.cuts[p]
}

// rearrange makes the move. The longest piece stays where it is.
func (r *ring) rearrange(m *move) {
	longest, most := 0, int32(0)
	for p := range m.size {
		if _, nodes := r.piece(m, p); nodes > most {
			longest, most = p, nodes
		}
	}
	first := uint8(2*longest + 1)
	last, filled := m.across(first), int32(0)
	for slot := m.join[last]; slot != first; slot = m.join[m.across(slot)] {
		forward, begin := slot&1 == 1, slot
		if !forward {
			begin = m.across(slot)
		}
		index, nodes := r.piece(m, int(begin/2))
		piece := r.buffer[filled : filled+nodes]
		r.read(index, piece)
		if !forward {
			slices.Reverse(piece)
		}
		filled += nodes
	}
	r.write(r.wrap(m.cuts[last/2]+1), r.buffer[:filled])
}
