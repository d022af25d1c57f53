package handlers

import (
	"gridwright/internal/metrics"
	"gridwright/internal/wire"
)

func (s *Service) mountQuest() {
	newRoute(metrics.Quest, (*wire.QuestRequest).Prepare).
		streaming().
		mount(s, "/v1/quest/matrix")

	newRoute(metrics.Quest, (*wire.CheckRequest).Prepare).
		mount(s, "/v1/quest/check")
}
