package telegram

import (
	"context"
	"slices"
	"time"
)

// rankLife is how long the bot trusts that a user is, or is not, a member or an admin.
const rankLife = time.Minute

// fact is a yes or a no from Telegram, which may have changed since.
type fact struct {
	holds bool
	asked time.Time
}

// seemsAdmin is a quick isAdmin for presses, since few of them depend on the answer.
func (p *people) seemsAdmin(ctx context.Context, group, user int64) bool {
	if known, ok := p.admins.Get(membership{group, user}); ok && p.clock.Now().Sub(known.asked) < rankLife {
		return known.holds
	}
	ctx, cancel := context.WithTimeout(ctx, lookUpLimit)
	defer cancel()
	admin, _ := p.isAdmin(ctx, group, user)
	return admin
}

// isMember reports false if the look-up fails. It caches that too, so that a stranger's requests do not each cost a call.
func (p *people) isMember(ctx context.Context, m membership) bool {
	if known, ok := p.members.Get(m); ok && p.clock.Now().Sub(known.asked) < rankLife {
		return known.holds
	}
	ctx, cancel := context.WithTimeout(ctx, lookUpLimit)
	defer cancel()
	member, err := p.member(ctx, m)
	is := err == nil && (member.Owner != nil || member.Administrator != nil || member.Member != nil || member.Restricted != nil && member.Restricted.IsMember)
	p.members.Add(m, fact{is, p.clock.Now()})
	return is
}

// isAdmin asks Telegram. Where it will not tell of a member, it still lists the admins.
func (p *people) isAdmin(ctx context.Context, group, user int64) (bool, error) {
	var admin bool
	member, err := p.member(ctx, membership{group, user})
	if err == nil {
		admin = member.Owner != nil || member.Administrator != nil
	} else if isPermanent(err) {
		var admins []int64
		admins, err = p.listAdmins(ctx, group)
		admin = slices.Contains(admins, user)
	}
	if err != nil {
		return false, err
	}
	p.admins.Add(membership{group, user}, fact{admin, p.clock.Now()})
	return admin, nil
}
