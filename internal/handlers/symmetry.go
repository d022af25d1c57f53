package handlers

import (
	"io"
	"net/http"

	"gridwright/internal/metrics"
	"gridwright/internal/wire"
)

func (s *Service) mountSymmetry() {
	newRoute(metrics.Symmetry, (*wire.CanonicalRequest).Prepare).mount(s, "/v1/symmetry/canonical")
	newRoute(metrics.Symmetry, (*wire.DedupeRequest).Prepare).mount(s, "/v1/symmetry/dedupe")
	newRoute(metrics.Symmetry, (*wire.CountRequest).Prepare).mount(s, "/v1/symmetry/count")
	newListRoute((*wire.EnumerateRequest).Prepare).mount(s, "/v1/symmetry/enumerate")
	newRoute(metrics.Symmetry, (*wire.ShardsRequest).Prepare).mount(s, "/v1/symmetry/shards")
	newListRoute((*wire.SampleRequest).Prepare).mount(s, "/v1/symmetry/sample")
}

// newListRoute returns a symmetry route that also has output=text.
func newListRoute[R any](prepare func(*R) (wire.Task[*wire.ListAnswer], error)) *route[R, *wire.ListAnswer] {
	return newRoute(metrics.Symmetry, prepare).writing(output[R, *wire.ListAnswer]{
		name: "text", contentType: plainText,
		write: func(w io.Writer, _ *R, answer *wire.ListAnswer) error { return answer.WriteLines(w) },
		header: func(header http.Header, answer *wire.ListAnswer) {
			if answer.Next != "" {
				header.Set("Gridwright-Next", answer.Next)
			}
		},
	})
}
