package discord

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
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
	codeUploadsLimited    = 400001
)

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
	case codeUploadsLimited, discordgo.ErrCodeFileUploadedExceedsTheMaximumSize, discordgo.ErrCodeInvalidFileUploaded,
		discordgo.ErrCodeExplicitContentCannotBeSentToTheDesiredRecipients,
		// Discord does not say which permission is missing. If it is not Attach Files, the next try tells.
		discordgo.ErrCodeMissingPermissions:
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

// codeOf returns Discord's error code in err, or 0.
func codeOf(err error) int {
	if e, ok := errors.AsType[*apiError](err); ok {
		return e.code
	}
	return 0
}

// callError is the failure of a call. Its text holds no token.
type callError struct {
	text  string
	cause error
	// unsure is set if an attempt may have taken effect all the same.
	unsure bool
}

func (e *callError) Error() string { return e.text }
func (e *callError) Unwrap() error { return e.cause }

func mayHaveWorked(err error) bool {
	e, ok := errors.AsType[*callError](err)
	return ok && e.unsure
}
