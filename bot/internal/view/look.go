package view

// Look is what a player has opened in a board's controls. It lives only in that
// message, so there is nothing to commit. The zero value is the board as it first shows.
type Look struct {
	// Column is one that the player is about to pick a row in.
	Column Column
}
