package symmetry

import (
	"gridwright/internal/engine"
	"gridwright/internal/engine/symmetry/rows"
)

// Orbit returns the members of a class, and their indices in rising order. The caller has checked
// that the class is small enough to hold.
func (s *Space) Orbit(form Form) (members *rows.List, rising []int32, err error) {
	images, image := rows.NewSet(s.cells, min(s.Group.Order(), int(form.OrbitSize.Int64()))), make([]uint16, s.cells)
	for element := 0; element < s.Group.Order() && !s.tick(4*s.cells); element++ {
		if s.namer == nil {
			gather(image, form.Cells, s.Group.Table(element))
		} else {
			s.namer.image(image, form.Cells, s.Group.Table(element))
		}
		images.Add(image)
	}
	members = &images.List
	if s.namer != nil && !s.halted {
		members = s.relabellings(members, len(s.namer.seen), int(form.OrbitSize.Int64()))
	}
	if rising = s.sorted(members); s.halted {
		return nil, nil, engine.ErrExhausted
	}
	return members, rising, nil
}

// relabellings returns all count ways to rename images, each of which uses the first few names.
func (s *Space) relabellings(images *rows.List, used, count int) *rows.List {
	all, values := rows.NewList(s.cells, count), s.Values(Transform{})
	names := s.namer.names
	var choose func(next int)
	choose = func(next int) {
		if next == used {
			for i := 0; i < images.Len() && !s.tick(s.cells); i++ {
				gather(all.Extend(), values, images.Row(i))
			}
			return
		}
		for other := next; other < len(names) && !s.halted; other++ {
			a, b := &values[names[next]], &values[names[other]]
			*a, *b = *b, *a
			choose(next + 1)
			*a, *b = *b, *a
		}
	}
	choose(0)
	return all
}
