package telegram

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"slices"
	"strconv"
	"strings"

	"github.com/go-telegram/bot/models"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/keyboard"
)

// The bot stores no names, and never gets an inline message back: a tap tells only who tapped, and the button's data.
// So that data carries names, each after a bar and signed, since an app can send any data.

const (
	// signatureSize, in characters of base 64, is all that there is room for. It is enough, since each guess takes a tap.
	signatureSize = 5
	// markSize is that of a userMark.
	markSize = 2
)

// userMark tells a message's players apart in less room than their ids take.
func userMark(user int64) string {
	const marks = 36 * 36
	return strconv.FormatInt(marks+user%marks, 36)[1:]
}

// carriedKey names one player of an inline message.
type carriedKey struct{ message, mark string }

func (p *Platform) sign(about, words string) string {
	mac := hmac.New(sha256.New, []byte("inline "+p.api.token))
	mac.Write([]byte(about + "\x00" + words))
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil))[:signatureSize]
}

// carry returns a user's signed name for a button's data, in at most room bytes. The signature covers about,
// which is the message's id or the offer's data, so that the name cannot be copied to another message.
func (p *Platform) carry(about string, user int64, name string, room int) string {
	words := userMark(user) + shortName(name, room-len("|")-signatureSize-markSize)
	return "|" + p.sign(about, words) + words
}

// unpack reads what carry wrote, without its bar.
func (p *Platform) unpack(about, field string) (mark, name string, ok bool) {
	if len(field) < signatureSize+markSize {
		return "", "", false
	}
	words := field[signatureSize:]
	return words[:markSize], words[markSize:], hmac.Equal([]byte(field[:signatureSize]), []byte(p.sign(about, words)))
}

// shortName fits a name into some bytes, by whole words if it can. It drops what JSON would swell, for a keyboard's size is limited too.
func shortName(name string, room int) string {
	name = strings.Map(func(r rune) rune {
		if strings.ContainsRune(`|"\<>&`+wordJoiner, r) {
			return -1
		}
		return r
	}, name)
	for len(name) > room && strings.Contains(name, " ") {
		name = name[:strings.LastIndex(name, " ")]
	}
	switch cut := room - len("…"); {
	case len(name) <= room:
		return name
	case cut <= 0:
		return ""
	default:
		return strings.ToValidUTF8(name[:cut], "") + "…"
	}
}

// offerButton writes a key of an offer. Its message has no id yet, so the signature vouches for the sender and the terms.
func (p *Platform) offerButton(key keyboard.Key, sender int64) models.InlineKeyboardButton {
	button := p.button(key, place{}, sender)
	if data := button.CallbackData; data != "" {
		button.CallbackData += p.carry(data, sender, p.people.name(sender), chat.MaxControlData-len(data))
	}
	return button
}

// boardButton writes a key of an inline message, with the names of the users other than the one who is to tap it.
func (p *Platform) boardButton(key keyboard.Key, message string, users []int64, tapper string) models.InlineKeyboardButton {
	button := p.button(key, place{}, 0)
	others := slices.DeleteFunc(slices.Clone(users), func(user int64) bool { return formatID(user) == tapper || p.inlineName(message, user) == "" })
	for i, user := range others {
		room := (chat.MaxControlData - len(button.CallbackData)) / (len(others) - i)
		if button.CallbackData != "" && room > len("|")+signatureSize+markSize {
			button.CallbackData += p.carry(message, user, p.inlineName(message, user), room)
		}
	}
	return button
}

// readInlineButton returns what a tap on an inline message asks for, and notes the names that it carries.
// The data's owner is the sender of an offer, and counts only with a good signature.
func (p *Platform) readInlineButton(message, raw string) (data buttonData, ok bool) {
	if data, ok = decodeButton(raw); !ok {
		return data, false
	}
	fields := strings.Split(data.control, "|")
	data.control = fields[0]
	about, signed := message, false
	if data.owner != 0 {
		about = data.encode()
	}
	for _, field := range fields[1:] {
		mark, name, ok := p.unpack(about, field)
		if known, _ := p.carried.Peek(carriedKey{message, mark}); ok && len(name) > len(known) {
			p.carried.Add(carriedKey{message, mark}, name)
		}
		signed = signed || ok
	}
	return data, signed || data.owner == 0
}

// inlineName returns what to call a user in an inline message, or the empty string.
func (p *Platform) inlineName(message string, user int64) string {
	if name := p.people.name(user); name != "" {
		return name
	}
	name, _ := p.carried.Get(carriedKey{message, userMark(user)})
	return safeName(name)
}

// namesToCarry returns the users whom a message mentions. Two with one mark would get each other's name, so then there are none.
func namesToCarry(message chat.Message) []int64 {
	users := slices.Compact(slices.Sorted(slices.Values(mentionedIn(message))))
	if len(users) == 2 && userMark(users[0]) == userMark(users[1]) {
		return nil
	}
	return users
}
