package symmetry

import (
	"math/big"

	"gridwright/internal/engine"
)

// pace measures work in steps, each about the cost of reading a cell, and looks at the budget every
// millisecond or so. Steps do not depend on the clock, so they can also bound an effort reproducibly.
type pace struct {
	budget          *engine.Budget
	steps, nextLook int64
	// halted is set for good once the budget has interrupted the solve. Results are then partial.
	halted bool
}

const (
	// firstLook lets all but the largest enumerations get past their cursor, whatever the clock says.
	firstLook    = 1 << 22
	lookInterval = 1 << 18
)

// tick counts steps of work and reports whether the solve is halted.
func (p *pace) tick(steps int) bool {
	if p.steps += int64(steps); p.steps >= p.nextLook {
		p.look()
	}
	return p.halted
}

func (p *pace) look() {
	p.nextLook = p.steps + lookInterval
	p.halted = p.budget.Interrupted()
}

// repeat does count iterations of method, until one fails or the budget ends.
func (p *pace) repeat(method engine.Method, count int, iteration func(i int) error) error {
	p.budget.Begin(method)
	counted := meter{budget: p.budget}
	defer counted.flush()
	for i := range count {
		if counted.room() == 0 {
			return engine.ErrExhausted
		}
		counted.add(1)
		if err := iteration(i); err != nil {
			return err
		}
		if p.halted {
			return engine.ErrExhausted
		}
	}
	return nil
}

// meter spends cheap iterations in batches, yet stops exactly at the budget's limit.
type meter struct {
	budget         *engine.Budget
	unspent, batch int64
}

// room returns how many more iterations may be added before the next call: 0 if the budget has ended.
func (m *meter) room() int {
	if m.unspent >= m.batch || m.budget.Interrupted() {
		m.refill()
	}
	return int(m.batch - m.unspent)
}

func (m *meter) refill() {
	if m.flush(); !m.budget.Exhausted() {
		m.batch = m.budget.Batch(1024)
	}
}

func (m *meter) add(iterations int) { m.unspent += int64(iterations) }

func (m *meter) flush() {
	m.budget.Spend(m.unspent)
	m.unspent, m.batch = 0, 0
}

// tickProduct is tick for the multiplication of two numbers, or the division of one by the other.
func (p *pace) tickProduct(a, b *big.Int) bool {
	return p.tick(32 + (len(a.Bits())+1)*(len(b.Bits())+1))
}

// err returns the error of a halted solve, and otherwise nil.
func (p *pace) err() error {
	if p.halted {
		return engine.ErrExhausted
	}
	return nil
}
