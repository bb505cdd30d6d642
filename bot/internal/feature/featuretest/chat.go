package featuretest

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"gomokubot/bot/internal/chat"
)

// Shown is a message as it was posted or edited.
type Shown struct {
	chat.Message
	ID, Channel string
	Private     bool
}

func (s Shown) String() string {
	var words strings.Builder
	for _, span := range s.Text {
		words.WriteString(span.Value)
	}
	return words.String()
}

// Says reports whether the message has all the words.
func (s Shown) Says(words ...string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(s.String(), word) })
}

// Chat is a chat.Messenger that keeps what it is given.
type Chat struct {
	mu      sync.Mutex
	log     []Shown
	failure error
	// reached holds the whispers that a request has made or updated since the last ForgetWhispers.
	reached map[string]bool
	deleted []string
	delay   atomic.Int64
	// RefuseThread, if set, returns the error of an attempt to open a thread.
	RefuseThread func() error
}

// FailWith makes every post and edit fail from now on, until it is given nil. They are logged all the same.
func (c *Chat) FailWith(err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.failure = err
}

// SlowDown makes every post and edit take some time from now on.
func (c *Chat) SlowDown(delay time.Duration) { c.delay.Store(int64(delay)) }

// History returns every post and edit so far.
func (c *Chat) History() []Shown {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.log)
}

// Latest returns the last post or edit.
func (c *Chat) Latest() Shown { return c.History()[len(c.History())-1] }

func (c *Chat) show(s Shown) (Shown, error) {
	time.Sleep(time.Duration(c.delay.Load()))
	c.mu.Lock()
	defer c.mu.Unlock()
	if s.ID == "" {
		s.ID = strconv.Itoa(len(c.log) + 1)
	}
	if c.reached == nil {
		c.reached = map[string]bool{}
	}
	c.log, c.reached[s.ID] = append(c.log, s), s.Private
	return s, c.failure
}

// Post implements chat.Messenger.
func (c *Chat) Post(_ context.Context, channel, _ string, m chat.Message) (string, error) {
	shown, err := c.show(Shown{Message: m, Channel: channel})
	return shown.ID, err
}

// Edit implements chat.Messenger.
func (c *Chat) Edit(_ context.Context, channel, id string, m chat.Message) error {
	_, err := c.show(Shown{Message: m, ID: id, Channel: channel})
	return err
}

// Delete implements chat.Messenger.
func (c *Chat) Delete(_ context.Context, _, id string) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.deleted = append(c.deleted, id)
	return nil
}

// Deleted returns the ids of the messages that have been deleted.
func (c *Chat) Deleted() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.deleted)
}

// EditWhisper implements chat.WhisperEditor.
func (c *Chat) EditWhisper(_ context.Context, id string, m chat.Message) error {
	if !c.reaches(id) {
		return chat.ErrGone
	}
	_, err := c.show(Shown{Message: m, ID: id, Private: true})
	return err
}

// DeleteWhisper implements chat.WhisperEditor.
func (c *Chat) DeleteWhisper(ctx context.Context, id string) error {
	if !c.reaches(id) {
		return nil
	}
	return c.Delete(ctx, "", id)
}

func (c *Chat) reaches(whisper string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.reached[whisper]
}

// ForgetWhispers puts every whisper so far out of reach, as a restart does.
func (c *Chat) ForgetWhispers() {
	c.mu.Lock()
	defer c.mu.Unlock()
	clear(c.reached)
}

// Direct implements chat.Messenger. The channel is the user.
func (c *Chat) Direct(_ context.Context, user, _ string, m chat.Message) error {
	_, err := c.show(Shown{Message: m, Channel: user, Private: true})
	return err
}

// OpenThread implements chat.Messenger. The thread's id is its name.
func (c *Chat) OpenThread(_ context.Context, _, name string) (string, error) {
	if c.RefuseThread != nil {
		return name, c.RefuseThread()
	}
	return name, nil
}

// reply is the chat.Reply to one request.
type reply struct {
	chat    *Chat
	channel string
	pressed Shown
	shown   []Shown
	whisper string
}

func (r *reply) show(m chat.Message, id string, private bool) (string, error) {
	shown, err := r.chat.show(Shown{m, id, r.channel, private})
	r.shown = append(r.shown, shown)
	return shown.ID, err
}

func (r *reply) Post(_ context.Context, m chat.Message) (string, error) { return r.show(m, "", false) }

func (r *reply) Whisper(_ context.Context, m chat.Message) (err error) {
	r.whisper, err = r.show(m, "", true)
	return err
}

func (r *reply) LastWhisper() string { return r.whisper }

func (r *reply) Update(_ context.Context, m chat.Message) error {
	_, err := r.show(m, r.pressed.ID, r.pressed.Private)
	return err
}
