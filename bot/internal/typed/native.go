package typed

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"gomokubot/bot/internal/chat"
)

// nativeWords holds what players call rules, colours and levels, by the option's value.
// Each is read whatever the player's own language.
var nativeWords = map[string][]string{
	"freestyle": {"자유룰", "禁手なし", "自由ルール", "无禁手", "自由规则", "tự do", "luật tự do", "свободные", "свободные правила"},
	"standard":  {"표준룰", "고모쿠룰", "標準", "標準ルール", "标准", "标准规则", "tiêu chuẩn", "luật tiêu chuẩn", "гомоку", "стандартные", "стандартные правила"},
	"renju":     {"렌주룰", "렌주", "連珠", "禁手あり", "连珠", "连珠规则", "有禁手", "luật renju", "рэндзю", "рендзю"},
	"caro":      {"카로", "카로룰", "カロ", "luật caro", "chặn 2 đầu", "chặn hai đầu", "каро"},
	"omok":      {"오목룰", "일반룰", "韓国ルール", "オモク", "韩式规则", "韩式", "luật omok", "luật hàn quốc", "омок"},
	"caro6":     {"카로6", "카로6룰", "カロ6", "luật caro6", "6 quân thắng", "sáu quân thắng", "каро-6"},

	"black":  {"흑", "흑돌", "黒", "先手", "黑", "执黑", "黑棋", "đen", "X", "чёрные"},
	"white":  {"백", "백돌", "白", "後手", "执白", "白棋", "后手", "trắng", "O", "белые"},
	"random": {"무작위", "ランダム", "随机", "ngẫu nhiên", "по жребию"},

	"easy":     {"level 1", "초급", "쉬움", "初級", "简单", "dễ", "лёгкий"},
	"medium":   {"level 4", "중급", "보통", "中級", "中等", "vừa", "средний"},
	"hard":     {"level 7", "고급", "어려움", "上級", "困难", "khó", "сложный"},
	"master":   {"level 10", "마스터", "名人", "大师", "cao thủ", "мастер"},
	"adaptive": {"맞춤형", "おまかせ", "自适应", "thích ứng", "адаптивный"},
}

// leadingWords match the first three words of a text, the first two, and the first. No name has more.
var leadingWords = []*regexp.Regexp{regexp.MustCompile(`^\S+\s+\S+\s+\S+`), regexp.MustCompile(`^\S+\s+\S+`), word}

// nativeChoice finds the choice that the first words of a text name, and returns those words.
// A value's own spelling comes before another's native word, since a host names levels freely.
func nativeChoice(options []chat.Option, rest string) (option, value, read string) {
	for _, words := range leadingWords {
		read := words.FindString(rest)
		typed := plainLetters(read)
		same := func(name string) bool { return typed != "" && plainLetters(name) == typed }
		for _, names := range []func(string) bool{same, func(value string) bool { return slices.ContainsFunc(nativeWords[value], same) }} {
			for _, o := range options {
				if i := slices.IndexFunc(o.Choices, func(c chat.Choice) bool { return names(c.Value) }); i >= 0 {
					return o.Name, o.Choices[i].Value, read
				}
			}
		}
	}
	return "", "", ""
}

// plainLetters drops what people type in several ways: case, accents, and what stands between words.
func plainLetters(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == 'đ':
			return 'd'
		case unicode.In(r, unicode.Mn, unicode.White_Space), r == '-', r == '_':
			return -1
		}
		return r
	}, strings.ToLower(norm.NFKD.String(s)))
}
