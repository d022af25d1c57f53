package symmetry

import (
	"encoding/binary"
	"slices"

	"gridwright/internal/engine"
	"gridwright/internal/engine/symmetry/rows"
)

// Classes sorts a list of configurations into classes, numbered by first appearance.
type Classes struct {
	// ClassOf holds the class of each input.
	ClassOf []int32
	// Canonical, First and Count hold each class's canonical form, first input and number of inputs.
	Canonical    *rows.List
	First, Count []int32
	// Transforms are the distinct ones, and TransformOf holds the one for each input, if they were asked for.
	Transforms  []Transform
	TransformOf []int32
}

// Batch is a list of configurations to sort into classes. An error from either function ends the work.
type Batch struct {
	Count int
	// Read writes the next configuration into x.
	Read           func(x []uint16) error
	WithTransforms bool
	// Admit follows each configuration. It gets the canonical form if the class is new, and otherwise nil,
	// and how many distinct transforms there are so far.
	Admit func(newClass []uint16, transforms int) error
}

// Dedupe returns the classes of a batch.
func (s *Space) Dedupe(batch Batch) (*Classes, error) {
	forms := rows.NewSet(s.cells, batch.Count)
	classes := &Classes{ClassOf: make([]int32, batch.Count), Canonical: &forms.List}
	x, least := make([]uint16, s.cells), make([]uint16, s.cells)
	transforms := transformIndex{known: map[string]int32{}}
	err := s.repeat(engine.Dedupe, batch.Count, func(i int) error {
		if err := batch.Read(x); err != nil {
			return err
		}
		if batch.WithTransforms {
			transform := s.transform(least, x, s.minimize(least, x, s.Group.Order()).element)
			classes.TransformOf = append(classes.TransformOf, transforms.add(transform))
		} else {
			s.canonicalize(least, x)
		}
		var newClass []uint16
		class, fresh := forms.Add(least)
		if fresh {
			newClass, classes.First, classes.Count = least, append(classes.First, int32(i)), append(classes.Count, 0)
		}
		classes.ClassOf[i] = int32(class)
		classes.Count[class]++
		return batch.Admit(newClass, len(transforms.distinct))
	})
	if err != nil {
		return nil, err
	}
	classes.Transforms = transforms.distinct
	return classes, nil
}

// transformIndex numbers transforms by first appearance.
type transformIndex struct {
	distinct []Transform
	known    map[string]int32
	key      []byte
}

func (t *transformIndex) add(transform Transform) int32 {
	t.key = binary.LittleEndian.AppendUint32(t.key[:0], uint32(transform.Element))
	for _, value := range transform.renaming {
		t.key = binary.LittleEndian.AppendUint16(t.key, value)
	}
	index, known := t.known[string(t.key)]
	if !known {
		index = int32(len(t.distinct))
		t.known[string(t.key)] = index
		t.distinct = append(t.distinct, Transform{transform.Element, slices.Clone(transform.renaming)})
	}
	return index
}
