package symmetry

import "gridwright/internal/engine"

// Dixon and Wilf's method draws a class uniformly: pick a group element with a chance in proportion
// to its term of Burnside's sum, then any configuration that it leaves unchanged. Every class owns
// the same number of such pairs. The canonical form of a random configuration would instead favour
// the classes with many members.

// painter writes a uniformly random configuration that is unchanged by the element with these cycles.
type painter func(x []uint16, cycles *cycles, dice *dice)

// Sample calls emit with count canonical configurations, drawn independently, every class equally
// likely. The slice is reused.
func (s *Space) Sample(count int, emit func(x []uint16)) error {
	terms, _, err := s.burnside()
	if err != nil {
		return err
	}
	return s.sample(terms, count, emit)
}

func (s *Space) sample(terms []*term, count int, emit func(x []uint16)) error {
	var byWeight urn
	for _, t := range terms {
		byWeight.add(t.weight())
	}
	// Most terms are too light ever to be drawn, so a term's painter is made on demand.
	painters, dice := make([]painter, len(terms)), &dice{Rand: s.budget.Rand(0)}
	cycles, cyclesOf := newCycles(s.cells), int32(-1)
	x, least := make([]uint16, s.cells), make([]uint16, s.cells)
	return s.repeat(engine.Sample, count, func(int) (err error) {
		drawn := byWeight.draw(dice)
		t := terms[drawn]
		if painters[drawn] == nil {
			if painters[drawn], err = s.painter(t.cycleType); err != nil {
				return err
			}
		}
		if element := t.elements[dice.IntN(len(t.elements))]; element != cyclesOf {
			cycles.read(s.Group.Table(int(element)))
			cyclesOf = element
		}
		painters[drawn](x, cycles, dice)
		if s.canonicalize(least, x); !s.halted {
			emit(least)
		}
		return nil
	})
}

func (s *Space) painter(t cycleType) (painter, error) {
	if s.unrestricted() {
		return s.paintFreely, nil
	}
	counted, err := s.tallyFixed(t, true)
	if err != nil {
		return nil, err
	}
	if s.content != nil {
		return s.contentPainter(t, counted), nil
	}
	return s.relabelPainter(t, counted), nil
}

func (s *Space) paintFreely(x []uint16, cycles *cycles, dice *dice) {
	for c := range cycles.len() {
		fill(x, cycles.cycle(c), uint16(dice.IntN(s.radix)))
	}
}

func fill(x, cells []uint16, value uint16) {
	for _, cell := range cells {
		x[cell] = value
	}
}
