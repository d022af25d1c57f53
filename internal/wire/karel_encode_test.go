package wire

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/require"

	"gridwright/internal/engine"
)

func TestTourIsWrittenAsItsTagsSay(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	ids := []*string{nil, new(""), new(`"quoted" \ <б>` + "\u2028")}
	for _, stops := range []int{0, 1, 2, 1000} {
		answer := &TourAnswer{Length: random.Int64(), Optimal: stops%2 == 0, LowerBound: random.Int64()}
		progress := engine.Progress{Method: engine.EAX, Elapsed: time.Duration(random.Int64N(int64(time.Minute)))}
		for i := range stops {
			at := Point{random.Int64N(2e9) - 1e9, random.Int64N(9)}
			answer.Order, answer.Path = append(answer.Order, random.Int32()), append(answer.Path, at)
			answer.Stops = append(answer.Stops, Stop{X: at.X, Y: at.Y, ID: ids[i%len(ids)], Steps: random.Int64()})
			progress.Phases = append(progress.Phases, engine.Phase{Method: engine.Ascent, Iterations: random.Int64N(1e9)})
		}
		answer.SetStats(NewStats(progress, engine.TimeLimit, time.Duration(stops)*time.Microsecond))
		plain, err := json.Marshal(answer)
		require.NoError(t, err)
		var fast strings.Builder
		require.NoError(t, answer.WriteJSON(&fast))
		require.Equal(t, string(plain)+"\n", fast.String())
	}
}
