package posted

import (
	"encoding/json"
	"reflect"
	"testing"
)

func TestStoredRecordsAreReadAndWrittenAlike(t *testing.T) {
	const position = `{"rule":"renju","size":15,"moves":["h8","a1"]}`
	const puzzle = `{"number":3,"game":` + position + `,"win_in":2,"solution":["g8","f8","l8"]}`
	for sample, record := range map[string]any{
		`{"schedule":{"every":"week","minute":540,"weekday":1,"zone":"Asia/Tokyo"},"difficulty":"mixed","next":"2027-01-04T09:00:00+09:00","stopped":true,` +
			`"language":"ja","in_private":true,"count":3,"latest":7,"open":true,"pending":9,"used":[4,17],"required":2,"excused":true}`: new(seriesState),
		`{"puzzle":` + puzzle + `,"series":5,"stage":"open","secret":"ABC","in_private":true,"scheduled":true,"last":` + puzzle +
			`,"last_id":6,"sent":"2027-01-04T00:00:01Z","seen":"2027-01-04T00:00:01Z","unreachable":true,"again":true,"solvers":4,"first_tries":1}`: new(postState),
		`{"game":` + position + `,"position":2,"place":{"platform":"web","server":"a","channel":"b"},"touched":"2027-01-04T00:05:00Z","missed":true,"solved":true}`: new(attempt),
		`{"length":2,"last":3,"best":5,"solved":9}`: new(streak),
	} {
		if err := json.Unmarshal([]byte(sample), record); err != nil {
			t.Fatal(err)
		}
		if written, err := json.Marshal(record); err != nil || string(written) != sample {
			t.Errorf("%s is written as %s (%v)", sample, written, err)
		}
		for field, value := range reflect.ValueOf(record).Elem().Fields() {
			if value.IsZero() {
				t.Errorf("the sample of %T lacks %s", record, field.Name)
			}
		}
	}
}
