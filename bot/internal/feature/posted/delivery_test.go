package posted_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/feature/featuretest"
)

// crashing ends a worker as soon as its post is up, so that nothing more is saved.
type crashing struct{ *featuretest.Chat }

func (c crashing) Post(ctx context.Context, channel, key string, m chat.Message) (string, error) {
	_, _ = c.Chat.Post(ctx, channel, key, m)
	panic("the process is killed")
}

func TestACrashJustAfterAPostRepeatsNothing(t *testing.T) {
	featuretest.Run(t, func(w *world) {
		admin(w).Say(daily)
		w.Bot.Attach(featuretest.Platform, crashing{w.Chat})
		w.Pass(9 * time.Hour)
		restart(w, time.Hour)
		post := wantPosts(w, 1)[0]

		w.Ann.Press(post, "Solve").Private("Force a win") // which tells the bot its message
		pass(w, 23*time.Hour)
		all := wantPosts(w, 2)
		want(w, all[0], "closed")
		want(w, all[1], "Club puzzle 2", "In puzzle 1")
	})
}

// keyed is a platform that knows a repeat for two minutes. While it is deadly, a post ends the worker, before or after it is up.
type keyed struct {
	*featuretest.Chat
	arrives, deadly, down bool
	ids                   map[string]string
}

func (*keyed) KeyLife() time.Duration { return 2 * time.Minute }

func (k *keyed) Post(ctx context.Context, channel, key string, m chat.Message) (_ string, err error) {
	if k.down {
		return "", errors.New("the platform is down")
	}
	if k.ids[key] == "" && (!k.deadly || k.arrives) {
		k.ids[key], err = k.Chat.Post(ctx, channel, key, m)
	}
	if k.deadly {
		panic("the process is killed")
	}
	return k.ids[key], err
}

func TestAPostInDoubtIsSentAgainWhileThePlatformKnowsItsKey(t *testing.T) {
	for _, c := range []struct {
		arrives bool
		down    time.Duration
		posts   int
	}{{false, time.Minute, 1}, {true, time.Minute, 1}, {false, 2 * time.Minute, 0}} {
		featuretest.Run(t, func(w *world) {
			platform := &keyed{Chat: w.Chat, arrives: c.arrives, deadly: true, ids: map[string]string{}}
			admin(w).Say(daily)
			w.Bot.Attach(featuretest.Platform, platform)
			w.Pass(9 * time.Hour)
			platform.deadly = false
			pass(w, c.down)
			wantPosts(w, c.posts)
			pass(w, day)
			if all := wantPosts(w, c.posts+1); c.posts > 0 {
				want(w, all[0], "Club puzzle 1", "closed")
			}
		})
	}
}

func TestAFailedRepeatLeavesThePostInDoubt(t *testing.T) {
	featuretest.Run(t, func(w *world) {
		platform := &keyed{Chat: w.Chat, arrives: true, deadly: true, ids: map[string]string{}}
		admin(w).Say(daily)
		w.Bot.Attach(featuretest.Platform, platform)
		w.Pass(9 * time.Hour)
		platform.deadly = false
		clear(platform.ids)
		platform.down = true
		pass(w, time.Minute)
		platform.down = false
		pass(w, time.Hour)
		wantPosts(w, 1)
		pass(w, day)
		want(w, wantPosts(w, 2)[1], "Club puzzle 2")
	})
}

// deleted is a channel whose moderator has deleted every post.
type deleted struct{ *featuretest.Chat }

func (deleted) Edit(context.Context, string, string, chat.Message) error { return chat.ErrGone }

func TestADeletedPostComesBackOnlyIfThePlatformAsks(t *testing.T) {
	featuretest.Run(t, func(w *world) {
		post := postOwn(w)
		w.Bot.Attach(featuretest.Platform, deleted{w.Chat})
		solve(w.Ann, post)
		pass(w, time.Minute)
		want(w, wantPosts(w, 1)[0], "Nobody has solved")

		if err := w.Bot.Repost(featuretest.Platform, "server"); err != nil {
			w.Fatal(err)
		}
		pass(w, 0)
		pass(w, 7*day)
		want(w, wantPosts(w, 2)[1], "Solved by 1")
	})
}

func TestAChannelThatIsGoneStopsItsSeries(t *testing.T) {
	featuretest.Run(t, func(w *world) {
		elsewhere := admin(w)
		elsewhere.Say(daily + " channel:gone").Private("gone")
		w.FailWith(chat.ErrForbidden)
		before := len(w.History())
		pass(w, 9*time.Hour)
		for range 4 {
			pass(w, day)
		}
		if tries := w.History()[before:]; len(tries) != 1 || tries[0].Channel != "gone" {
			w.Errorf("want one try, got %v", tries)
		}
		elsewhere.Say("puzzles channel:closed difficulty:easy").Private("could not post there")
		elsewhere.Say("puzzles channel:gone").Private("could not post there")
		w.FailWith(nil)
		elsewhere.Say("settings").Private("puzzles have stopped in gone,", "could not post")
		elsewhere.Say("puzzles channel:gone every:day").Private("had stopped", "09:00 UTC", "Easy")
		pass(w, day)
		want(w, w.Latest(), "Club puzzle 1")
		if elsewhere.Say("settings").Private().Says("stopped") {
			w.Error("a series that runs is said to have stopped")
		}

		w.FailWith(chat.ErrForbidden)
		pass(w, day)
		w.FailWith(nil)
		elsewhere.Say("settings").Private("stopped")
		elsewhere.Say("puzzles channel:gone every:off")
		if elsewhere.Say("settings").Private().Says("stopped") {
			w.Error("a series that was turned off is said to have stopped")
		}
	})
}
