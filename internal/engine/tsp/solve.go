package tsp

import "gridwright/internal/engine"

// Solve returns the best walk that it finds within the budget, and a proved lower bound.
// Both are valid however small the budget is.
func Solve(p Problem, budget *engine.Budget) Tour {
	tour := solve(p, budget)
	budget.Report(tour.Length, tour.LowerBound)
	return tour
}

func solve(p Problem, budget *engine.Budget) Tour {
	if len(p.Points) <= ExactNodes {
		if tour, ok := heldKarp(p, budget); ok {
			return tour
		}
	}
	order := p.givenOrder()
	return Tour{Order: order, Length: p.length(order), LowerBound: int64(len(order) - 1)}
}
