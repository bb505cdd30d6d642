package pass

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"strconv"
	"strings"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/storage"
)

// The note that holds the signing key, which all processes share.
const noteOwner, noteKey = "page", "signing-key"

// signatureSize is in bytes.
const signatureSize = 18

// key returns the signing key, and makes it if this is its first use.
func (k *Keeper) key() (key string, err error) {
	if known := k.signingKey.Load(); known != nil {
		return *known, nil
	}
	err = k.Store.Update(func(tx storage.Tx) (err error) {
		if key, err = tx.Note(noteOwner, noteKey); err != nil || key != "" {
			return err
		}
		key = rand.Text() + rand.Text()
		return tx.PutNote(noteOwner, noteKey, key)
	})
	if err == nil {
		k.signingKey.Store(&key)
	}
	return key, err
}

// sign returns a token that vouches for a claim until it expires.
func (k *Keeper) sign(claim string, expires time.Time) (string, error) {
	key, err := k.key()
	if err != nil {
		return "", err
	}
	mac := hmac.New(sha256.New, []byte(key))
	fmt.Fprint(mac, expires.Unix(), " ", claim)
	return strconv.FormatInt(expires.Unix(), 36) + "." + base64.RawURLEncoding.EncodeToString(mac.Sum(nil)[:signatureSize]), nil
}

// verify fails with chat.ErrNoPage unless sign made the token for the claim, and it has not expired.
func (k *Keeper) verify(claim, token string) (expires time.Time, err error) {
	stamp, _, _ := strings.Cut(token, ".")
	seconds, _ := strconv.ParseInt(stamp, 36, 64) // a wrong one is signed differently
	expires = time.Unix(seconds, 0)
	want, err := k.sign(claim, expires)
	if err == nil && (!hmac.Equal([]byte(token), []byte(want)) || !expires.After(k.Clock.Now())) {
		err = chat.ErrNoPage
	}
	return expires, err
}

// isSigned tells a token from a seat's secret, which has only letters and digits.
func isSigned(secret string) bool { return strings.Contains(secret, ".") }
