package discordtest

import (
	"fmt"
	"net/http"
)

// refusal is an error response.
type refusal struct {
	Code       int     `json:"code"`
	Message    string  `json:"message"`
	RetryAfter float64 `json:"retry_after,omitempty"`
	Global     bool    `json:"global,omitempty"`

	status int
	// violation is set when a correct bot would not have sent the request.
	violation bool
}

var (
	unauthorized       = refuse(http.StatusUnauthorized, 0, "401: Unauthorized")
	unknownChannel     = refuse(http.StatusNotFound, 10003, "Unknown Channel")
	unknownMessage     = refuse(http.StatusNotFound, 10008, "Unknown Message")
	missingPermissions = refuse(http.StatusForbidden, 50013, "Missing Permissions")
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
