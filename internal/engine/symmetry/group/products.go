package group

import (
	"slices"

	"gridwright/internal/engine/symmetry/rows"
)

// Products returns the multiplication table: products[a][b] is the element whose table is
// Table(a)[Table(b)[j]]. It takes order² steps, as a few cells are enough to tell elements apart.
func (g *Group) Products() (products [][]uint16) {
	telling := []uint16{0}
	for element := 1; element < g.order; element++ {
		table := g.Table(element)
		moves := func(cell uint16) bool { return table[cell] != cell }
		if !slices.ContainsFunc(telling, moves) {
			telling = append(telling, uint16(slices.IndexFunc(g.Table(0), moves)))
		}
	}
	elements, key := rows.NewSet(len(telling), g.order), make([]uint16, len(telling))
	for element := range g.order {
		compose(key, g.Table(element), telling)
		elements.Add(key)
	}
	for a := range g.order {
		row := make([]uint16, g.order)
		for b := range row {
			compose(key, g.Table(a), elements.Row(b))
			product, _ := elements.Add(key)
			row[b] = uint16(product)
		}
		products = append(products, row)
	}
	return products
}
