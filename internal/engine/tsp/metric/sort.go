package metric

import "math/bits"

// SortEdges returns the edges by rising cost. Equal ones keep their order.
func SortEdges(edges []Edge) []Edge {
	least := int64(NoLimit)
	for _, e := range edges {
		least = min(least, e.Cost)
	}
	keys, indices := make([]uint64, len(edges)), make([]int32, len(edges))
	for i, e := range edges {
		keys[i], indices[i] = uint64(e.Cost-least), int32(i)
	}
	_, indices = SortByKey(keys, indices)
	sorted := make([]Edge, len(edges))
	for i, index := range indices {
		sorted[i] = edges[index]
	}
	return sorted
}

// SortByKey sorts both slices by the keys, stably and in linear time. It overwrites its arguments.
// On 100,000 keys it is several times faster than a comparison sort.
func SortByKey(keys []uint64, values []int32) ([]uint64, []int32) {
	const digitBits = 8
	var used uint64
	for _, key := range keys {
		used |= key
	}
	spareKeys, spareValues := make([]uint64, len(keys)), make([]int32, len(keys))
	for shift := 0; shift < bits.Len64(used); shift += digitBits {
		var next [1 << digitBits]int32
		for _, key := range keys {
			next[uint8(key>>shift)]++
		}
		var sum int32
		for digit, count := range next {
			next[digit], sum = sum, sum+count
		}
		for i, key := range keys {
			at := &next[uint8(key>>shift)]
			spareKeys[*at], spareValues[*at] = key, values[i]
			*at++
		}
		keys, values, spareKeys, spareValues = spareKeys, spareValues, keys, values
	}
	return keys, values
}
