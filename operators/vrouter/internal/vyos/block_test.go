package vyos

import (
	"fmt"
	"strings"
	"testing"
)

// BenchmarkParseChange shows the cost of 200 lines, which every pass of a config pays.
func BenchmarkParseChange(b *testing.B) {
	var routes strings.Builder
	for route := range 39 {
		fmt.Fprintf(&routes, "        route 172.16.%d.0/24 {\n            next-hop 10.0.0.1 {\n                distance 10\n            }\n        }\n", route)
	}
	block := "protocols {\n    static {\n" + routes.String() + "    }\n}\n"
	b.ReportAllocs()
	for b.Loop() {
		if _, err := ParseChange(block, ""); err != nil {
			b.Fatal(err)
		}
	}
}
