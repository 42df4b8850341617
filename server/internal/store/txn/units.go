package txn

import (
	"strconv"
	"strings"
)

// A value that counts as several members of a quota is listed once for each unit of its size, as name/0, name/1 and
// so on. Counting the index then adds up the sizes.

// AddUnits lists a value in a quota, or moves it. evictFirst also lists it in the quota's EvictFirst.
func (t *Txn) AddUnits(q Quota, name string, units int, expires int64, evictFirst bool) {
	for unit := range units {
		t.Add(q.Index, unitName(name, unit), expires)
		if evictFirst {
			t.Add(q.EvictFirst, unitName(name, unit), expires)
		} else {
			t.Remove(q.EvictFirst, unitName(name, unit))
		}
	}
}

// RemoveUnits undoes AddUnits.
func (t *Txn) RemoveUnits(q Quota, name string, units int) {
	for unit := range units {
		t.Remove(q.Index, unitName(name, unit))
		t.Remove(q.EvictFirst, unitName(name, unit))
	}
}

// NameOfUnit gives the name under which AddUnits listed a member.
func NameOfUnit(member string) string {
	name, _, _ := strings.Cut(member, "/")
	return name
}

func unitName(name string, unit int) string { return name + "/" + strconv.Itoa(unit) }
