package records_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/feature/featuretest"
	"gomokubot/game/match"
	"gomokubot/game/record"
)

// namingChat knows Bob's name, and never answers about anyone else.
type namingChat struct{ *featuretest.Chat }

func (namingChat) Name(ctx context.Context, _ match.Place, user string) string {
	if user == "bob" {
		return "Bob];B[aa"
	}
	<-ctx.Done()
	return ""
}

func wantSGF(w *featuretest.World, by featuretest.Member, moves string, tags ...string) {
	w.Helper()
	data := by.Say("export format:sgf").Private("as SGF").File.Data
	for _, tag := range tags {
		if !strings.Contains(string(data), tag) {
			w.Errorf("%s lacks %s", data, tag)
		}
	}
	if got, err := record.Read(data, record.Defaults{}); err != nil || record.FormatList(got[0].Game.Moves()) != moves || got[0].Notes != nil {
		w.Errorf("%s is read as %+v, %v", data, got, err)
	}
}

func TestSGFSaysWhoPlayedAndHow(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Bot.Attach(featuretest.Platform, namingChat{w.Chat})
		w.Duel("rule:renju opening:pro clock:10+5", "h8 i9 a1 b2")
		w.Ann.Say("pass")
		const moves = "h8 i9 a1 b2 --"
		wantSGF(w, w.Bob, moves, "RU[renju]", `PB[Player 1]PW[Bob\];B\[aa]DT[2000-01-01]ON[pro]TM[600]OT[5 fischer]`+"\n")

		w.Bob.Press(w.Bob.Say("resign").Private(), "Resign")
		w.Ann.Names = map[string]string{"ann": "Аня"}
		wantSGF(w, w.Ann, moves, "PB[Аня]", "RE[B+R]")
	})
}

func TestSGFOfAGameAgainstTheAIAndOfOneLostOnTime(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Duel("clock:1m", "h8 i9")
		w.Pass(2 * time.Minute)
		wantSGF(w, w.Ann, "h8 i9", "PW[Player 2]", "TM[0]OT[1x60 byo-yomi]RE[W+T]")
		w.Ann.Say("start difficulty:easy color:white moves:h8")
		wantSGF(w, w.Ann, "h8", "PB[AI (easy)]PW[Player 1]")
	})
}

func withFile(m featuretest.Member, content string) featuretest.Member {
	m.Files = map[string]chat.File{"file": {Read: func(context.Context, int) ([]byte, error) { return []byte(content), nil }}}
	return m
}

func TestChatSaysHowARecordWasRead(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		two := withFile(w.Ann, "(;GM[4];B[zz])(;GM[1]SZ[15];B[hh];W[ii])")
		two.Say("replay file:f").Private("number 2 of 2", "could not read 1 of them. Game 1: Move 1, B[zz]", "GM[1] belongs to another game")
		two.Say("replay file:f number:1").Private("B[zz], is no point")
		withFile(w.Ann, "\xffRenLib\xff\x03").Say("replay file:f").Private("binary file (RenLib)", "save the game as SGF")
		withFile(w.Ann, "h8 i9\ng7 g8").Say("replay file:f").Private("end each with *")
		withFile(w.Ann, "Piskvorky 15x15, 1:1, 0 8,8,0 -1 2,Renju").Say("replay file:f rule:caro").Private("says Renju", "as you asked")
		w.Ann.Say("replay moves:https://example.org/1").Private("example.org", "never open links")
		w.Ann.Language = "ru"
		w.Ann.Say("replay moves:https://renjuportal.com/board?mvs=7786").Private("В записи нет правил")
	})
}
