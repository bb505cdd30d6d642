package discord

import (
	"cmp"
	"net/http"
	"slices"
)

// archiveMinutes are the idle times that a thread can be given; 0 is the channel's default.
var archiveMinutes = []int{0, 60, 1440, 4320, 10080}

// openDM succeeds even if the user has blocked the bot: only a message tells.
func (s *Server) openDM(r *request) (any, *refusal) {
	var p struct {
		Recipient string `json:"recipient_id"`
	}
	if refused := decode(r.json, &p); refused != nil {
		return nil, refused
	}
	switch u := s.users[p.Recipient]; {
	case p.Recipient == "":
		return nil, invalid("recipient_id is missing")
	case u == nil:
		return nil, refuse(http.StatusBadRequest, 50033, "Invalid Recipient(s)")
	case u.bot:
		return nil, refuse(http.StatusBadRequest, 50007, "Cannot send messages to this user")
	default:
		return u.privateChat().wire(), nil
	}
}

func (s *Server) createThread(r *request) (any, *refusal) {
	var p struct {
		Name           string      `json:"name"`
		Type           channelType `json:"type"`
		ArchiveMinutes int         `json:"auto_archive_duration"`
	}
	if refused := decode(r.json, &p); refused != nil {
		return nil, refused
	}
	c := s.channels[r.PathValue("channel_id")]
	switch refused := cmp.Or(length("a thread's name", p.Name, 1, 100), c.checkAccess()); {
	case p.Type != publicThread && p.Type != announcementThread:
		return nil, invalid("the stand-in has only public threads, and without a type a thread is private")
	case !slices.Contains(archiveMinutes, p.ArchiveMinutes):
		return nil, invalid("auto_archive_duration is %d", p.ArchiveMinutes)
	case refused != nil:
		return nil, refused
	case c.kind == dmChannel:
		return nil, refuse(http.StatusForbidden, 50003, "Cannot execute action on a DM channel")
	case p.Type != threadTypes[c.kind]:
		return nil, refuse(http.StatusBadRequest, 50024, "Cannot execute action on this channel type")
	case !c.allows(CreateThreads):
		return nil, missingPermissions
	}
	thread := c.addThread()
	thread.Name, thread.ArchiveMinutes = p.Name, p.ArchiveMinutes
	return created{thread.wire()}, nil
}
