package handlers

import (
	"io"

	"gridwright/internal/formats"
	"gridwright/internal/metrics"
	"gridwright/internal/render"
	"gridwright/internal/wire"
)

func (s *Service) mountKarel() {
	newRoute(metrics.Karel, (*wire.TourRequest).Prepare).
		reading("csv", formats.ReadPoints).
		reading("world", formats.ReadWorld).
		reading("map", formats.ReadMap).
		writing(svgOutput(render.Tour, func(r *wire.TourRequest) error { return admitDrawn(len(r.Beepers), "stops") })).
		writing(csvOutput(formats.WriteTour)).
		streaming().
		mount(s, "/v1/karel/shortest")

	judge := route[wire.JudgeRequest, *wire.JudgeAnswer]{engine: metrics.Karel, prepare: (*wire.JudgeRequest).Prepare}
	judge.reading("judge", formats.ReadJudge).
		writing(output[wire.JudgeRequest, *wire.JudgeAnswer]{name: "text", contentType: plainText, configure: verdictStyle}).
		mount(s, "/v1/karel/judge")
}

func verdictStyle(query *wire.Query) (writer[wire.JudgeRequest, *wire.JudgeAnswer], error) {
	style, err := query.TakeChoice("style", "uva", "bare")
	return func(w io.Writer, _ *wire.JudgeRequest, answer *wire.JudgeAnswer) error {
		return formats.WriteVerdicts(w, answer, style == "bare")
	}, err
}
