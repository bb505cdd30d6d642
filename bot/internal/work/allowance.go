package work

import (
	"errors"
	"fmt"
	"sync"
	"time"

	"gomokubot/bot/internal/fair"
)

// What is set aside for work until its true cost is known.
const (
	askedEstimate  = 500 * time.Millisecond
	reviewEstimate = 2 * time.Second
)

// ErrBusy means that too much is under way. Nothing has been done.
var ErrBusy = errors.New("too much work is under way")

// SpentError means that a member or their server has had its time for now.
type SpentError struct{ Wait time.Duration }

func (e SpentError) Error() string { return fmt.Sprintf("the allowance is spent for %v", e.Wait) }

// CheckAllowance fails with a SpentError if an owner may begin nothing new, such as a game against the AI.
func (w *Workers) CheckAllowance(owner fair.Owner) error {
	now := time.Now()
	if wait := max(w.members.Wait(owner.Member, now), w.servers.Wait(owner.Server, now)); wait > 0 {
		return SpentError{wait}
	}
	return nil
}

// Reservation is leave to do one piece of work, with time set aside for it.
type Reservation struct {
	owner fair.Owner
	// settle charges the time that was used in place of the estimate. Only its first call counts.
	settle func(used time.Duration)
}

// Cancel gives back a reservation whose work will not be done here. After the work it does nothing.
func (r Reservation) Cancel() {
	if r.settle != nil {
		r.settle(0)
	}
}

// ReserveReview fails with ErrBusy or a SpentError. Pass the reservation to Review, or cancel it.
func (w *Workers) ReserveReview(owner fair.Owner) (Reservation, error) {
	return w.reserve(w.reviews, owner, reviewEstimate)
}

func (w *Workers) reserve(gate *fair.Gate, owner fair.Owner, estimate time.Duration) (Reservation, error) {
	if !gate.Enter(owner) {
		return Reservation{}, ErrBusy
	}
	now, reserved := time.Now(), int(estimate.Milliseconds())
	if wait := w.take(owner, reserved, now); wait > 0 {
		gate.Leave(owner)
		return Reservation{}, SpentError{wait}
	}
	var once sync.Once
	return Reservation{owner, func(used time.Duration) {
		once.Do(func() {
			now, difference := time.Now(), int(used.Milliseconds())-reserved
			w.members.Spend(owner.Member, difference, now)
			w.servers.Spend(owner.Server, difference, now)
			gate.Leave(owner)
		})
	}}, nil
}

// isSpent reports whether a member has had their time for now.
func (w *Workers) isSpent(owner fair.Owner) bool { return w.members.Wait(owner.Member, time.Now()) > 0 }

// charge counts work that could not be refused. Past the member's allowance it is free, or
// one member's games could spend the server's time, and leave a debt without end.
func (w *Workers) charge(owner fair.Owner, used time.Duration) {
	now, units := time.Now(), int(used.Milliseconds())
	if w.members.Take(owner.Member, units, now) == 0 {
		w.servers.Take(owner.Server, units, now)
	}
}

// take spends from both of an owner's allowances, or from neither and returns how long to wait.
func (w *Workers) take(owner fair.Owner, units int, now time.Time) time.Duration {
	if wait := w.members.Take(owner.Member, units, now); wait > 0 {
		return wait
	}
	wait := w.servers.Take(owner.Server, units, now)
	if wait > 0 {
		w.members.Spend(owner.Member, -units, now)
	}
	return wait
}
