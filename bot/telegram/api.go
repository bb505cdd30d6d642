package telegram

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	tg "github.com/go-telegram/bot"

	"gomokubot/bot/internal/chat"
)

const (
	defaultAPIURL = "https://api.telegram.org"
	// roundTrip bounds one call, apart from the time for which a poll is held open.
	roundTrip = 10 * time.Second
)

var tokenForm = regexp.MustCompile(`^(?i:bot)?(\d+:([\w-]+))$`)

// api is the way to Telegram. The token is in every URL, so each error passes through explain.
type api struct {
	bot         *tg.Bot
	client      *http.Client
	base, token string
	// secret is the token without the bot's id, whose colon a proxy may have escaped.
	secret string
}

func newAPI(token, base string) (*api, error) {
	parts := tokenForm.FindStringSubmatch(strings.Trim(token, " \t\r\n\"'`"))
	if parts == nil {
		return nil, errWrongToken
	}
	base = strings.TrimRight(cmp.Or(base, defaultAPIURL), "/")
	if u, err := url.Parse(base); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, errors.New("the Telegram API URL must look like " + defaultAPIURL)
	}
	// A redirect would take the token, or a download, to another host.
	client := &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	bot, err := tg.New(parts[1], tg.WithSkipGetMe(), tg.WithServerURL(base), tg.WithHTTPClient(roundTrip, client), tg.WithErrorsHandler(func(error) {}))
	return &api{bot: bot, client: client, base: base, token: parts[1], secret: parts[2]}, err
}

// do makes one call. It never repeats it: a message that timed out may have arrived.
func (a *api) do(ctx context.Context, what string, call func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, roundTrip)
	defer cancel()
	return a.explain(what, call(ctx))
}

// updates confirms those below offset, and waits up to hold for others. They come
// undecoded, so that one that the library cannot read does not spoil the rest.
func (a *api) updates(ctx context.Context, offset int64, hold time.Duration) (_ []json.RawMessage, err error) {
	defer func() { err = a.explain("get updates", err) }()
	ctx, cancel := context.WithTimeout(ctx, hold+roundTrip)
	defer cancel()
	body, err := json.Marshal(struct {
		Offset  int64    `json:"offset,omitempty"`
		Timeout int      `json:"timeout"`
		Allowed []string `json:"allowed_updates"`
	}{offset, int(hold.Seconds()), []string{"message", "callback_query", "my_chat_member"}}) // an edited command must not run again
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, a.base+"/bot"+a.token+"/getUpdates", bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := a.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()

	var answer struct {
		OK          bool
		Result      []json.RawMessage
		Description string
		Code        int `json:"error_code"`
		Parameters  struct {
			RetryAfter int `json:"retry_after"`
		}
	}
	switch err := json.NewDecoder(response.Body).Decode(&answer); {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", response.Status, err)
	case answer.OK:
		return answer.Result, nil
	case answer.Code == http.StatusUnauthorized:
		return nil, tg.ErrorUnauthorized
	case answer.Code == http.StatusTooManyRequests:
		return nil, &tg.TooManyRequestsError{Message: answer.Description, RetryAfter: answer.Parameters.RetryAfter}
	case answer.Code == http.StatusConflict:
		return nil, fmt.Errorf("another program is using this token: %s", answer.Description)
	default:
		return nil, errors.New(answer.Description)
	}
}

// explain turns an error into one that the bot can act on, and that is safe to log.
func (a *api) explain(what string, err error) error {
	if err == nil {
		return nil
	}
	const longest = 300 // the library quotes a proxy's whole error page
	words := strings.ReplaceAll(err.Error(), a.secret, "***")
	return failure{fmt.Sprintf("cannot %s on Telegram: %.*s", what, longest, words), kindOf(err)}
}

// isFinal reports whether trying again would get the same answer.
func isFinal(err error) bool {
	return errors.Is(err, errWrongToken) || errors.Is(err, chat.ErrRejected) || errors.Is(err, chat.ErrForbidden)
}
