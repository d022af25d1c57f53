package tsp

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"gridwright/internal/engine"
)

func TestHeldKarpAgreesWithPermutations(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for trial := range 300 {
		p := Problem{Ending: Ending(trial % 3)}
		for i := range 2 + trial%8 {
			p.Points = append(p.Points, Point{int32(i*5) + rng.Int32N(5), rng.Int32N(30)})
		}
		want, err := Permutations(p, engine.Unlimited())
		require.NoError(t, err)
		require.Equal(t, want.Length, Solve(p, engine.Unlimited()).Length)
	}
}
