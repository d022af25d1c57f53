package plan

// leastTrains holds, by {teams, checkpoints}, the fewest trains when every team visits every
// checkpoint and none meet. Counting does not give these; exhaustive search does, and a test repeats it.
var leastTrains = map[[2]int]int{
	{3, 3}: 3, {5, 5}: 5, {7, 7}: 5,
	{2, 3}: 1, {4, 5}: 1, {6, 7}: 2,
}

// LowerBound returns a score that no valid plan of a feasible event beats in any part.
// The parts hold one by one; no plan need reach them all at once.
func (e Event) LowerBound() Score {
	if e.Stages == 1 {
		return Score{}
	}
	moves, groups := e.Stages-1, e.MostGroups()
	walked, legs := e.Teams*moves, e.Checkpoints*(e.Checkpoints-1)
	// Between two stages the legs join two sets of checkpoints, and none stays where the sets overlap.
	legsAtOnce := groups*groups - max(0, 2*groups-e.Checkpoints)

	var bound Score
	bound.Convoys = moves * max(0, e.Teams-legsAtOnce)
	bound.Trains = max(walked-legs, bound.Convoys)
	if e.Capacity == 1 && e.Stages == e.Checkpoints {
		bound.Trains = max(bound.Trains, leastTrains[[2]int{e.Teams, e.Checkpoints}])
	}
	bound.BusiestLeg = max(CeilDiv(walked, legs), CeilDiv(e.Teams, legsAtOnce))
	if bound.Trains > 0 {
		bound.BusiestLeg = max(bound.BusiestLeg, 2)
	}
	// Only one meeting of each pair is free, and a pair that walks a leg together meets again at its end.
	bound.Rematches = max(
		e.Stages*fewestPairs(e.Teams, groups)-fewestPairs(e.Teams, 1),
		moves*fewestPairs(e.Teams, legsAtOnce),
	)
	return bound
}

// fewestPairs returns how many pairs of teams share a place when they spread evenly.
func fewestPairs(teams, places int) int {
	each, fuller := teams/places, teams%places
	return places*each*(each-1)/2 + fuller*each
}
