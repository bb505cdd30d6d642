package rest

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"gomokubot/bot/internal/chat"
)

// The error codes that discordgo has no name for.
const (
	codeTooManyOldEdits   = 30046
	codeInteractionFailed = 40043
	codeTooManyFollowUps  = 40094
	codeBlockedByProxy    = 40333
	codeNoSharedServer    = 50278
)

// The error codes that callers tell apart.
const (
	CodeUnknownChannel     = discordgo.ErrCodeUnknownChannel
	CodeUnknownServer      = discordgo.ErrCodeUnknownGuild
	CodeUnknownMessage     = discordgo.ErrCodeUnknownMessage
	CodeAlreadyAnswered    = discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged
	CodeMissingPermissions = discordgo.ErrCodeMissingPermissions
	CodeInvalidBody        = discordgo.ErrCodeInvalidFormBody
	CodeBlockedByAutoMod   = 200000
	CodeUploadsLimited     = 400001
)

// TokenHelp says how to get a token. Only the caller knows which setting it goes in.
const TokenHelp = "open https://discord.com/developers/applications, pick or create an application, " +
	"and press Reset Token on its Bot page"

// ErrWrongToken means that Discord does not take the bot's token.
var ErrWrongToken = errors.New("the Discord token is wrong: " + TokenHelp)

// privateChatPause is how long to open no DMs after Discord has called it too fast. It names no time itself.
const privateChatPause = time.Minute

var errNotJSON = errors.New("the response is not the JSON that Discord sends")

// apiError is an error response. It wraps the one of chat's errors that it amounts to.
type apiError struct {
	status  int
	code    int
	message string
	// retryAfter and global describe a rate limit.
	retryAfter time.Duration
	global     bool
	// banned is set if Discord refuses the whole address.
	banned bool
	// hadFile is set if the request uploaded a file.
	hadFile bool
}

// errorTransport turns error responses into errors before discordgo sees them.
//
// Defect: discordgo drops the status of a 502 and the code of a 429, and retries
// both by itself, which can double a message (TestFollowUpIsNotRepeated).
type errorTransport struct {
	next  http.RoundTripper
	count func(class string)
}

func (t errorTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := t.next.RoundTrip(request)
	if t.count != nil {
		t.count(statusClass(response))
	}
	if err != nil || slices.Contains([]int{http.StatusOK, http.StatusCreated, http.StatusNoContent}, response.StatusCode) {
		return response, err
	}
	defer response.Body.Close()
	return nil, readError(response)
}

func statusClass(response *http.Response) string {
	switch {
	case response == nil:
		return "none"
	case response.StatusCode == http.StatusTooManyRequests:
		return "429"
	}
	return strconv.Itoa(response.StatusCode/100) + "xx"
}

func readError(response *http.Response) *apiError {
	var body struct {
		Code       int             `json:"code"`
		Message    string          `json:"message"`
		Errors     json.RawMessage `json:"errors"`
		RetryAfter float64         `json:"retry_after"`
		Global     bool            `json:"global"`
	}
	// A proxy's page is not JSON. It is left out, since it may quote a URL with a token.
	_ = json.NewDecoder(io.LimitReader(response.Body, 1<<16)).Decode(&body)
	// Discord's own rate limits have a time or a code in their body. A ban comes from its proxy, with neither.
	banned := response.StatusCode == http.StatusTooManyRequests && body.RetryAfter <= 0 && body.Code == 0
	if body.RetryAfter <= 0 {
		body.RetryAfter, _ = strconv.ParseFloat(response.Header.Get("Retry-After"), 64)
	}
	e := &apiError{
		status:     response.StatusCode,
		code:       body.Code,
		message:    strings.TrimSpace(body.Message + " " + string(body.Errors)),
		retryAfter: time.Duration(body.RetryAfter * float64(time.Second)),
		global:     body.Global,
		banned:     banned,
	}
	switch {
	case e.retryAfter > 0, banned:
	case e.code == discordgo.ErrCodeOpeningDirectMessagesTooFast:
		e.retryAfter = privateChatPause
	default:
		e.retryAfter = 5 * time.Second
	}
	return e
}

// isRateLimit reports whether the same call will work after retryAfter.
func (e *apiError) isRateLimit() bool {
	return e.status == http.StatusTooManyRequests && e.code != codeTooManyOldEdits ||
		e.code == discordgo.ErrCodeOpeningDirectMessagesTooFast
}

func (e *apiError) Error() string {
	if e.message == "" {
		return fmt.Sprintf("HTTP %d", e.status)
	}
	return fmt.Sprintf("HTTP %d, code %d: %s", e.status, e.code, e.message)
}

func (e *apiError) Unwrap() error {
	switch e.code {
	case discordgo.ErrCodeUnknownInteraction, discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged,
		discordgo.ErrCodeUnknownWebhook, discordgo.ErrCodeInvalidWebhookTokenProvided, codeTooManyFollowUps,
		discordgo.ErrCodeUnknownMessage, discordgo.ErrCodePerformedOperationOnArchivedThread, codeTooManyOldEdits:
		return chat.ErrGone
	case discordgo.ErrCodeUnknownChannel, discordgo.ErrCodeUnknownGuild, discordgo.ErrCodeUnknownUser,
		discordgo.ErrCodeCannotSendMessagesToThisUser, codeNoSharedServer:
		return chat.ErrForbidden
	case discordgo.ErrCodeSendMessagesHasBeenTemporarilyDisabled, discordgo.ErrCodeFeatureTemporarilyDisabledServerSide,
		codeInteractionFailed, codeBlockedByProxy:
		return nil // These pass, whatever their status, and no admin can mend them.
	case CodeUploadsLimited, discordgo.ErrCodeFileUploadedExceedsTheMaximumSize, discordgo.ErrCodeInvalidFileUploaded,
		discordgo.ErrCodeExplicitContentCannotBeSentToTheDesiredRecipients,
		// Discord does not say which permission is missing. If it is not Attach Files, the next try tells.
		CodeMissingPermissions:
		if e.hadFile {
			return chat.ErrNoFiles
		}
	}
	switch {
	case e.isRateLimit():
		return chat.RateLimitError{Wait: e.retryAfter}
	case e.hadFile && e.status == http.StatusRequestEntityTooLarge:
		return chat.ErrNoFiles
	case e.status == http.StatusForbidden && e.code != 0:
		return chat.ErrForbidden
	case e.status == http.StatusBadRequest, e.status == http.StatusRequestEntityTooLarge:
		return chat.ErrRejected
	}
	return nil
}

// Code returns Discord's error code in err, or 0.
func Code(err error) int {
	if e, ok := errors.AsType[*apiError](err); ok {
		return e.code
	}
	return 0
}

// IsDeadToken reports whether Discord has refused an interaction's token. It punishes further use of one.
func IsDeadToken(err error) bool {
	code := Code(err)
	return code == discordgo.ErrCodeUnknownInteraction || code == discordgo.ErrCodeUnknownWebhook || code == discordgo.ErrCodeInvalidWebhookTokenProvided
}

// permanentError explains the failure of a call that the bot cannot run without, or returns nil if it may pass.
func permanentError(err error) error {
	refusal, refused := errors.AsType[*apiError](err)
	switch {
	case refused && refusal.status == http.StatusUnauthorized:
		return ErrWrongToken
	case refused && (refusal.status == http.StatusTooManyRequests || refusal.status >= http.StatusInternalServerError):
		return nil
	case refused && refusal.code != 0: // It is Discord's own, so the URL is right.
		return err
	case refused, errors.Is(err, errNotJSON):
		return fmt.Errorf("%w (if a Discord API URL is set, check that it looks like %s)", err, DefaultURL)
	}
	return nil
}

// callError is the failure of a call. Its text holds no token.
type callError struct {
	text   string
	cause  error
	unsure bool
}

func (e *callError) Error() string { return e.text }
func (e *callError) Unwrap() error { return e.cause }

// MayHaveWorked reports whether a call that failed may have taken effect all the same.
func MayHaveWorked(err error) bool {
	e, ok := errors.AsType[*callError](err)
	return ok && e.unsure
}
