package match

// Refusal is why an action changed nothing. It is a code: the words are the bot's.
type Refusal string

func (r Refusal) Error() string { return "refused: " + string(r) }

// The refusals. An illegal move is refused with the game package's error instead.
const (
	OwnOpponent    Refusal = "own-opponent"
	NeedsServer    Refusal = "needs-server"
	Onlooker       Refusal = "onlooker"
	Stale          Refusal = "stale"
	NotStarted     Refusal = "not-started"
	Finished       Refusal = "finished"
	NotYourTurn    Refusal = "not-your-turn"
	NothingToUndo  Refusal = "nothing-to-undo"
	NoDrawWithAI   Refusal = "no-draw-with-ai"
	AlreadyOffered Refusal = "already-offered"
	OfferOpen      Refusal = "offer-open"
	AnswerFirst    Refusal = "answer-first"
	NotYourAnswer  Refusal = "not-your-answer"
	NotYourOffer   Refusal = "not-your-offer"
)
