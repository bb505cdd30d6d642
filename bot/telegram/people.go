package telegram

import (
	"context"
	"strings"
	"time"
	"unicode"

	tg "github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"
	lru "github.com/hashicorp/golang-lru/v2"

	"gomokubot/internal/clock"
)

const (
	// rankLife is how long a press trusts what is known of a member's rank.
	rankLife = time.Minute
	// lookUpLimit bounds the questions that a message or a press can do without.
	lookUpLimit = time.Second
)

// people is what the bot has lately seen of users. None of it is stored.
type people struct {
	api       *api
	clock     *clock.Clock
	users     *lru.Cache[int64, *models.User]
	usernames *lru.Cache[string, int64]
	ranks     *lru.Cache[membership, rank]
}

type membership struct{ group, user int64 }

type rank struct {
	admin bool
	asked time.Time
}

func newPeople(api *api, clock *clock.Clock) *people {
	return &people{api, clock, newCache[int64, *models.User](), newCache[string, int64](), newCache[membership, rank]()}
}

func (p *people) meet(user *models.User) {
	p.users.Add(user.ID, user)
	if user.Username != "" {
		p.usernames.Add(strings.ToLower(user.Username), user.ID)
	}
}

// byUsername knows only those whom the bot has met: Telegram lets no bot look a username up.
func (p *people) byUsername(username string) (*models.User, bool) {
	id, _ := p.usernames.Get(username)
	user, ok := p.users.Get(id)
	return user, ok && username != "" && strings.EqualFold(user.Username, username)
}

// name returns what to call a member of a chat, or the empty string.
func (p *people) name(ctx context.Context, chat, id int64) string {
	if !p.users.Contains(id) {
		_, _ = p.isAdmin(ctx, chat, id) // which meets them, if Telegram knows them
	}
	user, ok := p.users.Get(id)
	if !ok {
		return ""
	}
	return tameName(user.FirstName + " " + user.LastName)
}

// unlinker puts a word joiner where Telegram would find a mention, a command or a link.
var unlinker = strings.NewReplacer("@", "@\u2060", "/", "/\u2060", ".", ".\u2060")

// tameName keeps a name from pinging anyone, turning the text around, or filling a caption.
func tameName(name string) string {
	const longest = 32
	words := strings.FieldsFunc(name, func(r rune) bool { return unicode.In(r, unicode.White_Space, unicode.Cc, unicode.Bidi_Control) })
	runes := []rune(strings.Join(words, " "))
	if len(runes) > longest {
		runes = append(runes[:longest], '…')
	}
	return unlinker.Replace(string(runes))
}

// seemsAdmin is for presses, of which few depend on the answer.
func (p *people) seemsAdmin(ctx context.Context, group, user int64) bool {
	if known, ok := p.ranks.Get(membership{group, user}); ok && p.clock.Now().Sub(known.asked) < rankLife {
		return known.admin
	}
	ctx, cancel := context.WithTimeout(ctx, lookUpLimit)
	defer cancel()
	admin, _ := p.isAdmin(ctx, group, user)
	return admin
}

// isAdmin asks Telegram.
func (p *people) isAdmin(ctx context.Context, group, user int64) (bool, error) {
	var member *models.ChatMember
	err := p.api.do(ctx, "look up a member", func(ctx context.Context) (err error) {
		member, err = p.api.bot.GetChatMember(ctx, &tg.GetChatMemberParams{ChatID: group, UserID: user})
		return err
	})
	if err != nil {
		return false, err
	}
	if user := userOf(member); user != nil {
		p.meet(user)
	}
	admin := member.Owner != nil || member.Administrator != nil
	p.ranks.Add(membership{group, user}, rank{admin, p.clock.Now()})
	return admin, nil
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
