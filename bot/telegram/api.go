package telegram

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"time"

	tg "github.com/go-telegram/bot"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/remote"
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
	address, err := remote.APIURL("Telegram", base, defaultAPIURL)
	if err != nil {
		return nil, err
	}
	base = address.String()
	// A redirect would take the token, or a download, to another host.
	client := &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	bot, err := tg.New(parts[1], tg.WithSkipGetMe(), tg.WithServerURL(base), tg.WithHTTPClient(roundTrip, client), tg.WithErrorsHandler(func(error) {}))
	return &api{bot: bot, client: client, base: base, token: parts[1], secret: parts[2]}, err
}

// do makes one call. It never repeats it: a message that timed out may have arrived.
func do[P, R any](ctx context.Context, a *api, what string, method func(context.Context, P) (R, error), params P) (R, error) {
	ctx, cancel := context.WithTimeout(ctx, roundTrip)
	defer cancel()
	result, err := method(ctx, params)
	return result, a.explain(what, err)
}

// updates confirms those below offset, and waits up to hold for others. They come
// undecoded, so that one that the library cannot read does not spoil the rest.
func (a *api) updates(ctx context.Context, offset int64, hold time.Duration) ([]json.RawMessage, error) {
	params := struct {
		Offset  int64    `json:"offset,omitempty"`
		Timeout int      `json:"timeout"`
		Allowed []string `json:"allowed_updates"`
	}{offset, int(hold.Seconds()), []string{"message", "callback_query", "my_chat_member", "inline_query"}} // an edited command must not run again
	updates, err := callRaw[[]json.RawMessage](ctx, a, "getUpdates", params, hold+roundTrip)
	return updates, a.explain("get updates", err)
}

// callRaw makes a call without the library. Its error has yet to be explained.
func callRaw[R any](ctx context.Context, a *api, method string, params any, limit time.Duration) (none R, _ error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	body, err := json.Marshal(params)
	if err != nil {
		return none, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, a.base+"/bot"+a.token+"/"+method, bytes.NewReader(body))
	if err != nil {
		return none, err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := a.client.Do(request)
	if err != nil {
		return none, err
	}
	defer response.Body.Close()

	var answer struct {
		OK          bool
		Result      R
		Description string
		Code        int `json:"error_code"`
		Parameters  struct {
			RetryAfter int `json:"retry_after"`
		}
	}
	switch err := json.NewDecoder(response.Body).Decode(&answer); {
	case err != nil:
		return none, fmt.Errorf("%s: %w", response.Status, err)
	case answer.OK:
		return answer.Result, nil
	case answer.Code == http.StatusUnauthorized, answer.Code == http.StatusNotFound && method == "getMe": // the token is part of the path
		return none, tg.ErrorUnauthorized
	case answer.Code == http.StatusTooManyRequests:
		return none, &tg.TooManyRequestsError{Message: answer.Description, RetryAfter: answer.Parameters.RetryAfter}
	case answer.Code == http.StatusConflict:
		return none, fmt.Errorf("another program is using this token: %s", answer.Description)
	case answer.Code == http.StatusBadRequest:
		return none, fmt.Errorf("%w, %s", tg.ErrorBadRequest, answer.Description)
	case answer.Code == http.StatusForbidden:
		return none, fmt.Errorf("%w, %s", tg.ErrorForbidden, answer.Description)
	default:
		return none, errors.New(answer.Description)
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

// isPermanent reports whether trying again would get the same answer.
func isPermanent(err error) bool {
	return errors.Is(err, errWrongToken) || errors.Is(err, chat.ErrRejected) || errors.Is(err, chat.ErrForbidden)
}
