package group

import (
	"slices"

	"gridwright/internal/engine"
	"gridwright/internal/engine/symmetry/rows"
	"gridwright/internal/limits"
)

// Dimino's algorithm closes a set of permutations under composition. With a new generator, the group
// H so far grows by whole cosets: a product of a coset's first element and a generator is either
// known or starts a new coset. Each element is composed once, so the cost is about order × cells.

type closure struct {
	elements   *rows.Set
	generators [][]uint16 // those that enlarged the group
	product    []uint16
	budget     *engine.Budget
}

// generate returns the tables of the named group and the generators together.
func generate(spec Spec, budget *engine.Budget) (*rows.List, error) {
	cells, tabulator := spec.Cells(), newTabulator(spec.Grid)
	c := closure{elements: rows.NewSet(cells, spec.NamedOrder()), product: make([]uint16, cells), budget: budget}
	table := make([]uint16, cells)
	for m := range spec.motions() {
		tabulator.write(table, m)
		if c.elements.Len() == 0 {
			c.elements.Add(table)
		} else if err := c.include(table); err != nil {
			return nil, err
		}
	}
	for _, generator := range spec.Generators {
		if err := c.include(generator); err != nil {
			return nil, err
		}
	}
	return &c.elements.List, nil
}

// include enlarges the group until it holds generator.
func (c *closure) include(generator []uint16) error {
	if c.interrupted() {
		return errInterrupted
	}
	if c.elements.Has(generator) {
		return nil
	}
	c.generators = append(c.generators, slices.Clone(generator))
	subgroup, leader := c.elements.Len(), make([]uint16, len(generator))
	for first := 0; first < c.elements.Len(); first += subgroup {
		for _, g := range c.generators {
			compose(leader, c.elements.Row(first), g)
			if c.elements.Has(leader) {
				continue
			}
			if err := c.addCoset(subgroup, leader); err != nil {
				return err
			}
		}
	}
	return nil
}

// addCoset adds the product of each of the first subgroup elements with leader.
func (c *closure) addCoset(subgroup int, leader []uint16) error {
	most := limits.GroupTable / len(leader)
	if c.elements.Len()+subgroup > most {
		return engine.OverLimit("the generators make a group of more than %d members on %d cells, but group order × cells "+
			"is at most %d; use fewer generators", most, len(leader), limits.GroupTable)
	}
	if (c.elements.Len()+subgroup)*len(leader) > smallTables {
		c.elements.Reserve(most) // growing by steps would copy the tables, which nothing can interrupt
	}
	for element := range subgroup {
		if c.interrupted() {
			return errInterrupted
		}
		compose(c.product, c.elements.Row(element), leader)
		c.elements.Add(c.product)
	}
	return nil
}

func (c *closure) interrupted() bool {
	return len(c.elements.Values()) > smallTables && c.budget.Interrupted()
}

func compose(product, a, b []uint16) {
	for j, position := range b {
		product[j] = a[position]
	}
}
