package telegram

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	tg "github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"
	lru "github.com/hashicorp/golang-lru/v2"

	"gomokubot/bot/internal/remote"
	"gomokubot/internal/clock"
)

const (
	// missLife is how long a member whom Telegram would not name is not asked for again.
	missLife = 10 * time.Minute
	// lookUpLimit bounds a look-up whose answer is optional, so that it does not hold up a message.
	lookUpLimit = time.Second
	// maxLookUps is the most names that are being looked up at once.
	maxLookUps = 32
)

// people is what the bot has lately seen of users. None of it is stored.
type people struct {
	api       *api
	clock     *clock.Clock
	users     *lru.Cache[int64, *models.User]
	usernames *lru.Cache[string, int64]
	members   *lru.Cache[membership, fact]
	admins    *lru.Cache[membership, fact]
	missed    *lru.Cache[membership, time.Time]
	lookUps   chan struct{}
}

type membership struct{ group, user int64 }

func newPeople(api *api, clock *clock.Clock) *people {
	return &people{
		api: api, clock: clock,
		users:     remote.NewCache[int64, *models.User](),
		usernames: remote.NewCache[string, int64](),
		members:   remote.NewCache[membership, fact](),
		admins:    remote.NewCache[membership, fact](),
		missed:    remote.NewCache[membership, time.Time](),
		lookUps:   make(chan struct{}, maxLookUps),
	}
}

func (p *people) remember(user *models.User) {
	p.users.Add(user.ID, user)
	if user.Username != "" {
		p.usernames.Add(strings.ToLower(user.Username), user.ID)
	}
}

// rememberOldName takes a name from an old message, unless a newer one is known.
func (p *people) rememberOldName(id int64, name string) {
	p.users.ContainsOrAdd(id, &models.User{ID: id, FirstName: name})
}

// byUsername knows only those whom the bot has met: Telegram lets no bot look a username up.
func (p *people) byUsername(username string) (*models.User, bool) {
	id, _ := p.usernames.Get(username)
	user, ok := p.users.Get(id)
	return user, ok && username != "" && strings.EqualFold(user.Username, username)
}

// lookUpAll looks up the members of a chat whom the bot has not met. It asks for all at once,
// because after a restart a leaderboard's would not fit in the limit one after another.
func (p *people) lookUpAll(ctx context.Context, chat int64, ids []int64) {
	ctx, cancel := context.WithTimeout(ctx, lookUpLimit)
	defer cancel()
	var asking sync.WaitGroup
	defer asking.Wait()
	listAdmins := sync.OnceFunc(func() { _, _ = p.listAdmins(ctx, chat) })
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		if missed, _ := p.missed.Get(membership{chat, id}); p.users.Contains(id) || p.clock.Now().Sub(missed) < missLife {
			continue
		}
		select {
		case p.lookUps <- struct{}{}:
		case <-ctx.Done():
			return
		}
		asking.Go(func() {
			p.lookUp(ctx, membership{chat, id}, listAdmins)
			<-p.lookUps
		})
	}
}

// lookUp tries each way to a name, since Telegram promises none of them to a bot that is no admin.
func (p *people) lookUp(ctx context.Context, m membership, listAdmins func()) {
	if m.group != 0 { // the chat of an inline message is not known
		if _, err := p.member(ctx, m); err == nil {
			return
		}
	}
	private, err := p.api.bot.GetChat(ctx, &tg.GetChatParams{ChatID: m.user}) // if they have started the bot
	if err == nil {
		p.remember(&models.User{ID: m.user, FirstName: private.FirstName, LastName: private.LastName, Username: private.Username})
		return
	}
	if (place{chat: m.group}).isGroup() {
		listAdmins()
	}
	if isPermanent(kindOf(err)) {
		p.missed.Add(m, p.clock.Now())
	}
}

// name returns what to call a user, or the empty string.
func (p *people) name(id int64) string {
	user, ok := p.users.Get(id)
	if !ok {
		return ""
	}
	return safeName(user.FirstName + " " + user.LastName)
}

// unlinker puts a word joiner where Telegram would find a mention, a command or a link.
var unlinker = strings.NewReplacer("@", "@\u2060", "/", "/\u2060", ".", ".\u2060")

// safeName keeps a name from pinging anyone, turning the text around, or filling a caption.
func safeName(name string) string {
	const longest = 32
	name = strings.ReplaceAll(name, wordJoiner, "") // a name from a memo has been through here before
	words := strings.FieldsFunc(name, func(r rune) bool { return unicode.In(r, unicode.White_Space, unicode.Cc, unicode.Bidi_Control) })
	runes := []rune(strings.Join(words, " "))
	if len(runes) > longest {
		runes = append(runes[:longest], '…')
	}
	return unlinker.Replace(string(runes))
}

// member asks Telegram for a member, and notes their name.
func (p *people) member(ctx context.Context, m membership) (*models.ChatMember, error) {
	member, err := do(ctx, p.api, "look up a member", p.api.bot.GetChatMember, &tg.GetChatMemberParams{ChatID: m.group, UserID: m.user})
	if err != nil {
		return nil, err
	}
	if user := userOf(member); user != nil {
		p.remember(user)
	}
	return member, nil
}

// listAdmins asks Telegram for a group's admins, and notes their names.
func (p *people) listAdmins(ctx context.Context, group int64) (ids []int64, err error) {
	admins, err := do(ctx, p.api, "list the admins", p.api.bot.GetChatAdministrators, &tg.GetChatAdministratorsParams{ChatID: group})
	for i := range admins {
		if user := userOf(&admins[i]); user != nil {
			p.remember(user)
			ids = append(ids, user.ID)
		}
	}
	return ids, err
}

func userOf(m *models.ChatMember) *models.User {
	switch {
	case m.Owner != nil:
		return m.Owner.User
	case m.Administrator != nil:
		return &m.Administrator.User
	case m.Member != nil:
		return m.Member.User
	case m.Restricted != nil:
		return m.Restricted.User
	case m.Left != nil:
		return m.Left.User
	case m.Banned != nil:
		return m.Banned.User
	default:
		return nil
	}
}
