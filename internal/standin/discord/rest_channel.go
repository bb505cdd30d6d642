package discord

import (
	"cmp"
	"time"
)

// nonceLife is the "few minutes" for which Discord remembers a nonce.
const nonceLife = 3 * time.Minute

type nonceUse struct {
	message *Message
	at      time.Time
}

func (s *Server) channelPost(r *request) (any, *refusal) {
	var p struct {
		payload
		Nonce        string `json:"nonce"`
		EnforceNonce bool   `json:"enforce_nonce"`
	}
	if refused := decode(r.json, &p); refused != nil {
		return nil, refused
	}
	if p.Flags&flagEphemeral != 0 {
		return nil, invalid("only the answer to an interaction can be ephemeral")
	}
	c := s.channels[r.PathValue("channel_id")]
	if refused := cmp.Or(length("nonce", p.Nonce, 0, 25), c.checkAccess()); refused != nil {
		return nil, refused
	}
	if refused := c.checkSend(); refused != nil {
		return nil, refused
	}
	if first, ok := s.nonces[p.Nonce]; ok && p.EnforceNonce && s.now().Sub(first.at) < nonceLife {
		return first.message.wire(), nil
	}
	m, refused := s.create(c, nil, &p.payload, r.uploads)
	if refused != nil {
		return nil, refused
	}
	if p.Nonce != "" {
		s.nonces[p.Nonce] = nonceUse{m, s.now()}
	}
	return m.wire(), nil
}

func (s *Server) channelEdit(r *request) (any, *refusal) {
	var p payload
	m, refused := s.channelMessage(r)
	if refused = cmp.Or(decode(r.json, &p), refused); refused != nil {
		return nil, refused
	}
	if refused := s.edit(m, &p, r.uploads); refused != nil {
		return nil, refused
	}
	return m.wire(), nil
}

func (s *Server) channelDelete(r *request) (any, *refusal) {
	m, refused := s.channelMessage(r)
	if refused == nil {
		m.Deleted = true
	}
	return nil, refused
}

// channelMessage finds the message in the path. Ephemeral ones do not exist on this route.
func (s *Server) channelMessage(r *request) (*Message, *refusal) {
	c := s.channels[r.PathValue("channel_id")]
	if refused := c.checkAccess(); refused != nil {
		return nil, refused
	}
	m := c.find(r.PathValue("message_id"))
	if m == nil || m.Deleted || m.Ephemeral {
		return nil, unknownMessage
	}
	return m, nil
}
