package typed

import (
	"maps"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
)

func TestEveryNativeWordIsRead(t *testing.T) {
	for meaning, words := range map[string]string{
		"rule:freestyle":    "자유룰,禁手なし,无禁手,tự do,свободные",
		"rule:standard":     "표준룰,고모쿠룰,標準,标准,tiêu chuẩn,гомоку",
		"rule:renju":        "렌주룰,連珠,禁手あり,连珠,有禁手,renju,рэндзю,рендзю",
		"rule:caro":         "카로,カロ,caro,chặn 2 đầu,каро",
		"color:black":       "흑,흑돌,黒,先手,黑,执黑,đen,X,чёрные,черные",
		"color:white":       "백,백돌,白,後手,执白,trắng,O,белые",
		"difficulty:easy":   "초급,쉬움,初級,简单,dễ,лёгкий",
		"difficulty:medium": "중급,보통,中級,中等,vừa,средний",
		"difficulty:hard":   "고급,어려움,上級,困难,khó,сложный",
		"difficulty:master": "마스터,名人,大师,cao thủ,мастер",
	} {
		option, value, _ := strings.Cut(meaning, ":")
		want := map[string]string{option: value, "size": "19"}
		for word := range strings.SplitSeq(words, ",") {
			for _, line := range []string{
				word + " 19", "19 " + strings.ToUpper(word), strings.ToLower(word) + " 19", option + ":" + word + " 19",
				width.Widen.String(word + " 19"), norm.NFD.String(word) + " 19",
			} {
				for _, language := range text.Languages() {
					if got, complaint := (Reader{Printer: text.For(language)}).Options(start, line); !maps.Equal(got, want) {
						t.Errorf("%q in %s: got %v %v, want %v", line, language, got, complaint, want)
					}
				}
			}
		}
	}
}

func TestNoNativeWordHasTwoMeanings(t *testing.T) {
	for value, words := range nativeWords {
		for _, word := range words {
			if _, got, read := nativeChoice(start.Options, word); got != value || read != word {
				t.Errorf("%q is read as %q, from %q; want %s", word, got, read, value)
			}
		}
	}
}

func TestAHostsLevelKeepsItsName(t *testing.T) {
	command := chat.Command{Options: []chat.Option{
		{Name: "color", Choices: choices("black white")}, {Name: "difficulty", Choices: choices("easy level1 x")},
	}}
	for line, want := range map[string]string{"X": "x", "level1": "level1", "Level-1": "level1"} {
		if got, _ := reader.Options(command, line); !maps.Equal(got, map[string]string{"difficulty": want}) {
			t.Errorf("%q: got %v", line, got)
		}
	}
}

func TestASizeMayNameBothSides(t *testing.T) {
	for line, want := range map[string]string{"9x9": "9", "renju 13×13": "13", "size:19X19": "19", "9х9": "9", "9x13": "", "99x99": ""} {
		if got, complaint := reader.Options(start, line); got["size"] != want || (complaint != nil) != (want == "") {
			t.Errorf("%q: got %v %v", line, got, complaint)
		}
	}
}
