package match

// Pro and LongPro keep black's second stone away from its first.
const (
	Pro     Opening = "pro"
	LongPro Opening = "long-pro"
)

var proTable = table{turns: []Turn{
	{Until: 1, Zone: within(1)},
	{Until: 2},
	{Until: 3, Zone: beyond(5)},
}}

// On a smaller board the third stone could go only on the edge.
var longProTable = table{minSize: 11, turns: []Turn{
	{Until: 1, Zone: within(1)},
	{Until: 2},
	{Until: 3, Zone: beyond(7)},
}}
