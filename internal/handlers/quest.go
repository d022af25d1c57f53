package handlers

import (
	"gridwright/internal/formats"
	"gridwright/internal/metrics"
	"gridwright/internal/render"
	"gridwright/internal/wire"
)

func (s *Service) mountQuest() {
	newRoute(metrics.Quest, (*wire.QuestRequest).Prepare).
		writing(svgOutput(render.Plan, admitDrawnPlan)).
		writing(csvOutput(formats.WritePlan)).
		writing(output[wire.QuestRequest, *wire.QuestAnswer]{
			name: "html", contentType: "text/html; charset=utf-8", write: render.Cards, admit: admitDrawnPlan,
		}).
		streaming().
		mount(s, "/v1/quest/matrix")

	newRoute(metrics.Quest, (*wire.CheckRequest).Prepare).
		reading("csv", formats.ReadPlan).
		writing(svgOutput(render.CheckedPlan, func(r *wire.CheckRequest) error {
			return admitDrawn(len(r.Matrix.Rows)*len(r.Matrix.Rows[0]), "cells")
		})).
		mount(s, "/v1/quest/check")
}

func admitDrawnPlan(r *wire.QuestRequest) error {
	event := r.Event()
	return admitDrawn(event.Teams*event.Stages, "cells")
}
