package match

// Refusal is why an action changed nothing. It is a code: the words are the bot's.
type Refusal string

func (r Refusal) Error() string { return "refused: " + string(r) }

// The refusals. An illegal move is refused with the game package's error instead.
const (
	OwnOpponent       Refusal = "own-opponent"
	NeedsServer       Refusal = "needs-server"
	Onlooker          Refusal = "onlooker"
	Stale             Refusal = "stale"
	NotStarted        Refusal = "not-started"
	Finished          Refusal = "finished"
	NotYourTurn       Refusal = "not-your-turn"
	NothingToUndo     Refusal = "nothing-to-undo"
	NoDrawWithAI      Refusal = "no-draw-with-ai"
	AlreadyOffered    Refusal = "already-offered"
	OfferOpen         Refusal = "offer-open"
	AnswerFirst       Refusal = "answer-first"
	NotYourAnswer     Refusal = "not-your-answer"
	NoOffer           Refusal = "no-offer"
	Taken             Refusal = "taken"
	TimeUp            Refusal = "time-up"
	CenterFirst       Refusal = "center-first"
	ChooseFirst       Refusal = "choose-first"
	OpeningFirst      Refusal = "opening-first"
	OpeningStands     Refusal = "opening-stands"
	OpponentGone      Refusal = "opponent-gone"
	NotYourExhibition Refusal = "not-your-exhibition"
	NoHint            Refusal = "no-hint"
	NoHintYet         Refusal = "no-hint-yet"
	NotAdmin          Refusal = "not-admin"
	NotYourOffer      Refusal = "not-your-offer"
)

// The refusals of the tournament openings.
const (
	NeedsRenju   Refusal = "needs-renju"
	NeedsRoom    Refusal = "needs-room"
	TooFar       Refusal = "too-far"
	TooNear      Refusal = "too-near"
	SwapBack     Refusal = "swap-back"
	NoSwapNow    Refusal = "no-swap-now"
	NoTenNow     Refusal = "no-ten-now"
	TenAfterSwap Refusal = "ten-after-swap"
	DeclareFirst Refusal = "declare-first"
	NoDeclaring  Refusal = "no-declaring"
	BadCount     Refusal = "bad-count"
	OfferedTwice Refusal = "offered-twice"
	Symmetrical  Refusal = "symmetrical"
	NotOffered   Refusal = "not-offered"
)
