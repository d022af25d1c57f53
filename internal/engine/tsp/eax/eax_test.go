package eax

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"gridwright/internal/engine"
	"gridwright/internal/engine/tsp/metric"
	"gridwright/internal/engine/tsp/tsptest"
)

// badPopulation has random tours.
func badPopulation(m *metric.Metric, members int, rng *rand.Rand) *Population {
	tours := make([][]int32, members)
	for i := range tours {
		tours[i] = tsptest.BadTour(m, rng)
	}
	return New(m, tsptest.Candidates(metric.NewIndex(m)), tours, rng, engine.Unlimited())
}

func TestTheCyclesTurnTheMotherIntoTheFather(t *testing.T) {
	tsptest.ForEach(t, []int{4, 5, 6, 30, 31, 32}, func(t *testing.T, w metric.Walk, rng *rand.Rand) {
		p := badPopulation(metric.New(w), 2, rng)
		mother, father := p.members[0], p.members[1]
		p.difference.split(mother, father, len(w.Points), rng)
		for i := range p.difference.count() {
			mother.apply(p.difference.at(i))
		}
		for node, links := range father.links {
			require.ElementsMatch(t, links, mother.links[node])
		}
	})
}

func TestMembersStayToursAndTheCensusStaysTrue(t *testing.T) {
	tsptest.ForEach(t, []int{5, 6, 7, 60, 61, 62}, func(t *testing.T, w metric.Walk, rng *rand.Rand) {
		m := metric.New(w)
		p := badPopulation(m, 8, rng)
		for !p.Settled() {
			_, before := p.Best()
			p.Breed()
			tour, after := p.Best()
			require.Equal(t, tsptest.MeasureTour(t, w, m, tour), after)
			require.LessOrEqual(t, after, before)
		}
		for _, member := range p.members {
			require.Equal(t, tsptest.MeasureTour(t, w, m, member.order), member.length)
			for i, node := range member.order {
				p.census.add(node, member.order[(i+1)%m.Nodes()], -1)
			}
		}
		for _, left := range slices.Concat(p.census.edges...) {
			require.Zero(t, left.count)
		}
	})
}

func TestBreedingReachesWhatDynamicProgrammingFinds(t *testing.T) {
	tsptest.ForEach(t, []int{10, 11, 12}, func(t *testing.T, w metric.Walk, rng *rand.Rand) {
		m := metric.New(w)
		p := badPopulation(m, 60, rng)
		for !p.Settled() {
			p.Breed()
		}
		_, length := p.Best()
		require.Equal(t, tsptest.Shortest(w), length-m.ForcedLength())
	})
}
