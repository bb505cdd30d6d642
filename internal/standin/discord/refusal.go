package discord

import (
	"encoding/json"
	"fmt"
	"net/http"
)

// refusal is an error response.
type refusal struct {
	Code       int             `json:"code"`
	Message    string          `json:"message"`
	RetryAfter float64         `json:"retry_after,omitempty"`
	Global     bool            `json:"global,omitempty"`
	Errors     json.RawMessage `json:"errors,omitempty"`

	status int
	// violation is set when a correct bot would not have sent the request.
	violation bool
}

var (
	unauthorized       = refuse(http.StatusUnauthorized, 0, "401: Unauthorized")
	unknownChannel     = refuse(http.StatusNotFound, 10003, "Unknown Channel")
	unknownMessage     = refuse(http.StatusNotFound, 10008, "Unknown Message")
	missingPermissions = refuse(http.StatusForbidden, 50013, "Missing Permissions")
	uploadsLimited     = refuse(http.StatusForbidden, 400001, "Access to file uploads has been limited for this guild")
	staysV2            = refuse(http.StatusBadRequest, 50035, "Invalid Form Body: a message with Components V2 keeps them, and takes no content")
	// addressBanned is a fixed page from the proxy in front of Discord, so it names no time.
	addressBanned = refuse(http.StatusTooManyRequests, 0, "You are being blocked from accessing our API temporarily due to exceeding our rate limits frequently.")
)

// refuse makes an error that a correct bot may meet.
func refuse(status, code int, message string) *refusal {
	return &refusal{status: status, Code: code, Message: message}
}

// broken makes an error that fails the test.
func broken(status, code int, message string) *refusal {
	return &refusal{status: status, Code: code, Message: message, violation: true}
}

func invalid(format string, args ...any) *refusal {
	return broken(http.StatusBadRequest, 50035, "Invalid Form Body: "+fmt.Sprintf(format, args...))
}
