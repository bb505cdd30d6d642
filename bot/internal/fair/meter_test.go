package fair

import (
	"slices"
	"testing"
	"time"
)

func TestAMeterFillsAgainAndForgetsIdleKeys(t *testing.T) {
	m, now := NewMeter(3, time.Minute), time.Unix(1e9, 0)
	m.Spend("ann", 2, now)
	if m.Wait("ann", now) != 0 {
		t.Error("one unit is left")
	}
	m.Spend("ann", 2, now)
	if got := m.Wait("ann", now).Round(time.Second); got != 40*time.Second || m.Wait("bob", now) != 0 {
		t.Errorf("a debt of one makes ann wait %v", got)
	}
	if m.Spend("bob", 1, now.Add(time.Hour)); len(m.full) != 1 {
		t.Errorf("%d keys are kept", len(m.full))
	}
	unlimited := NewMeter(0, time.Minute)
	if unlimited.Spend("ann", 100, now); unlimited.Wait("ann", now) != 0 {
		t.Error("no allowance must mean no limit")
	}
}

func TestAMeterGivesItsAllowanceExactlyAndNoMoreAfterARefund(t *testing.T) {
	for _, allowance := range []int{1, 7, 120, 3000} {
		m, now := NewMeter(allowance, time.Minute), time.Unix(1e9, 0)
		m.Spend("ann", 1, now)
		m.Spend("ann", -50, now)
		taken := 0
		for m.Take("ann", 1, now) == 0 {
			taken++
		}
		if taken != allowance {
			t.Errorf("%d were taken of %d", taken, allowance)
		}
	}
}

func TestAGateHoldsEachOfItsBounds(t *testing.T) {
	g := NewGate(Bounds{Member: 1, Server: 2, All: 3})
	var got []bool
	for _, owner := range []Owner{{"a", "ann"}, {"b", "ann"}, {"a", "bob"}, {"a", "eve"}, {"b", "eve"}, {"c", "dan"}} {
		got = append(got, g.Enter(owner))
	}
	if !slices.Equal(got, []bool{true, false, true, false, true, false}) {
		t.Errorf("got %v", got)
	}
	for _, owner := range []Owner{{"a", "ann"}, {"a", "bob"}, {"b", "eve"}} {
		g.Leave(owner)
	}
	if len(g.members)+len(g.servers)+g.all != 0 {
		t.Errorf("left over: %+v", g)
	}
}

func TestABacklogServesServersAndThenMembersInTurn(t *testing.T) {
	b := NewBacklog[string](Bounds{Member: 3, Server: 9, All: 9})
	for _, item := range []string{"aX1", "aX2", "aX3", "aX4", "aY1", "bZ1", "bZ2"} {
		if pushed := b.Push(Owner{item[:1], item[1:2]}, item); pushed == (item == "aX4") {
			t.Errorf("%s: pushed is %v", item, pushed)
		}
	}
	var got []string
	for item, ok := b.Pop(); ok; item, ok = b.Pop() {
		got = append(got, item)
	}
	if want := []string{"aX1", "bZ1", "aY1", "bZ2", "aX2", "aX3"}; !slices.Equal(got, want) || b.gate.all != 0 {
		t.Errorf("got %v, want %v", got, want)
	}
}
