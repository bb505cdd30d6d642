package rating

import (
	"time"

	"gomokubot/storage"
)

// idlePeriod is the time without a game that counts as one rating period.
const idlePeriod = 7 * 24 * time.Hour

// Of returns a player's rating as it stands at a time.
func Of(s storage.Standing, now time.Time) Rating {
	if s.Rated.IsZero() {
		return Unrated
	}
	return Rating{s.Rating, s.Deviation, s.Volatility}.Idle(float64(now.Sub(s.Rated)) / float64(idlePeriod))
}
