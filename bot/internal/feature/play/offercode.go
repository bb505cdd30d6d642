package play

import (
	"hash/fnv"
	"slices"
	"strconv"
	"strings"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/newgame"
)

// offerCasual ends the button of a casual offer.
const offerCasual = "-"

// offerFields are all else that an offer's button holds, in order.
var offerFields = append(slices.Clone(offerOptions), offerLanguage)

// valueCode is a hash of two characters, since a button has little room. Unlike an index, it stays the same when an option gains values.
func valueCode(value string) string {
	const codes = 36 * 36
	hash := fnv.New32a()
	hash.Write([]byte(value))
	return strconv.FormatUint(uint64(codes+hash.Sum32()%codes), 36)[1:]
}

func valuesOf(option command.Option) []string {
	values := slices.Clone(option.Values)
	for n := option.Min; option.Kind == chat.IntegerOption && n <= option.Max; n++ {
		values = append(values, strconv.Itoa(n))
	}
	return values
}

func encodeOffer(terms map[string]string, lapses time.Time) string {
	var codes []string
	for _, option := range offerFields {
		codes = append(codes, valueCode(terms[option.Name]))
	}
	if terms[newgame.RatedOption.Name] == "false" {
		codes = append(codes, offerCasual)
	}
	return strconv.FormatInt(lapses.Unix()/60, 36) + "." + strings.Join(codes, "")
}

func decodeOffer(encoded string) (terms map[string]string, lapses time.Time, ok bool) {
	when, codes, _ := strings.Cut(encoded, ".")
	minutes, err := strconv.ParseInt(when, 36, 32)
	terms = map[string]string{}
	for _, option := range offerFields {
		values := valuesOf(option)
		i := slices.IndexFunc(values, func(value string) bool { return strings.HasPrefix(codes, valueCode(value)) })
		if i < 0 {
			return nil, lapses, false
		}
		terms[option.Name], codes = values[i], codes[len(valueCode(values[i])):]
	}
	if codes == offerCasual {
		terms[newgame.RatedOption.Name] = "false"
	}
	return terms, time.Unix(minutes*60, 0), err == nil
}
