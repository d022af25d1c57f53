package symmetry

import (
	"math"
	"math/big"
	"slices"

	"gridwright/internal/engine"
	"gridwright/internal/engine/symmetry/rows"
	"gridwright/internal/limits"
)

// tableBytes bounds a table of partial counts whose states or numbers are long.
const tableBytes = 128 << 20

func errTable() error {
	return engine.OverLimit("the exact count needs a table of more than %d states or %d MiB; use a smaller grid or group, or fewer values",
		limits.CountingStates, tableBytes>>20)
}

// layer is a table of states, each with the number of ways to reach it.
type layer struct {
	states *rows.Set
	ways   []*big.Int // entries past the last state are spare
	bytes  int
}

func newLayer(width int) *layer { return &layer{states: rows.NewSet(width, 0)} }

func (l *layer) reset(capacity int) {
	l.states.Reset(capacity)
	l.bytes = 0
}

// add adds ways to those of state, and returns its index.
func (l *layer) add(state []uint16, ways *big.Int) int {
	index, fresh := l.states.Add(state)
	if !fresh {
		l.ways[index].Add(l.ways[index], ways)
		return index
	}
	if index == len(l.ways) {
		l.ways = append(l.ways, new(big.Int))
	}
	l.ways[index].Set(ways)
	l.bytes += 4*len(state) + size(ways) // the states' block grows by doubling
	return index
}

func size(n *big.Int) int { return 8*len(n.Bits()) + 64 }

// tally counts the outcomes of a series of choices, a layer for each. The last layer has at most
// one state. A traced tally keeps every layer's states, and so can draw an outcome uniformly.
type tally struct {
	from, to *layer
	traced   bool
	history  []tracedLayer
	bytes    int // of the history
	pace     *pace
	// The count is given up as past the limit once it holds mostBytes, or its pace has counted lastStep.
	mostBytes int
	lastStep  int64

	// Of the layer being made: the state being left, where each new one came from, and why to stop.
	source  int
	origins []origin
	err     error
	// reach is add, bound once: a rank makes hundreds of small layers.
	reach func(state []uint16, ways *big.Int) bool
}

type tracedLayer struct {
	width   int
	states  []uint16
	origins []origin
}

func (t *tracedLayer) state(i int) []uint16 { return t.states[i*t.width:][:t.width] }

// origin lists the states of the layer before that lead to a state, and by how many ways each.
type origin struct {
	states []int32
	urn    urn // empty while there is only one
}

// newTally starts with one state, all zeros.
func newTally(width int, ways *big.Int, traced bool, pace *pace) *tally {
	t := &tally{from: newLayer(width), to: newLayer(width), traced: traced, pace: pace, mostBytes: tableBytes, lastStep: math.MaxInt64}
	t.reach = t.add
	t.from.add(make([]uint16, width), ways)
	t.history = []tracedLayer{{width: width, states: make([]uint16, width)}}
	return t
}

// restart makes an untraced tally start again from one state.
func (t *tally) restart(state []uint16, ways *big.Int) {
	t.from.reset(1)
	t.from.add(state, ways)
}

// options calls reach with every state that can follow state, until reach returns false.
type options func(state []uint16, ways *big.Int, reach func(state []uint16, ways *big.Int) bool)

// choose makes the next layer.
func (t *tally) choose(options options) error {
	t.origins, t.err = nil, nil
	t.to.reset(t.from.states.Len())
	for t.source = 0; t.source < t.from.states.Len() && t.err == nil && !t.pace.halted; t.source++ {
		options(t.from.states.Row(t.source), t.from.ways[t.source], t.reach)
	}
	if t.pace.halted {
		return engine.ErrExhausted
	}
	if t.traced {
		states := slices.Clone(t.to.states.Values())
		t.history = append(t.history, tracedLayer{width: t.history[0].width, states: states, origins: t.origins})
	}
	t.from, t.to = t.to, t.from
	return t.err
}

// add takes ways from the source to a state of the next layer, and reports whether to go on.
func (t *tally) add(state []uint16, ways *big.Int) bool {
	if index := t.to.add(state, ways); t.traced {
		t.trace(index, ways)
	}
	if t.to.states.Len() > limits.CountingStates || t.from.bytes+t.to.bytes+t.bytes > t.mostBytes || t.pace.steps > t.lastStep {
		t.err = errTable()
	}
	return !t.pace.tick(32+len(state)+2*len(ways.Bits())) && t.err == nil
}

// trace notes that the ways just added to a state came from the source.
func (t *tally) trace(state int, ways *big.Int) {
	if state == len(t.origins) {
		t.bytes += 2*t.history[0].width + 64
		t.origins = append(t.origins, origin{states: []int32{int32(t.source)}})
		return
	}
	o, sum := &t.origins[state], t.to.ways[state]
	if len(o.urn) == 0 {
		o.urn.add(new(big.Int).Sub(sum, ways))
	}
	o.states = append(o.states, int32(t.source))
	o.urn.add(ways)
	t.bytes += size(sum)
}

func (t *tally) total() *big.Int {
	if t.from.states.Len() == 0 {
		return new(big.Int)
	}
	return t.from.ways[0]
}

// draw visits the choices of a uniformly random outcome, the last first, with the states around each.
func (t *tally) draw(dice *dice, visit func(choice int, before, after []uint16)) {
	state := 0
	for choice := len(t.history) - 2; choice >= 0; choice-- {
		before, after := &t.history[choice], &t.history[choice+1]
		o := &after.origins[state]
		previous := int(o.states[o.urn.draw(dice)])
		visit(choice, before.state(previous), after.state(state))
		state = previous
	}
}
