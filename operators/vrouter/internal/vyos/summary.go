package vyos

import (
	"regexp"
	"slices"
	"strings"
)

// maxSummary leaves room for an introduction within the 1 KiB that an Event may hold.
const maxSummary = 800

var (
	// quotedWord matches one word of a rejected line.
	quotedWord = regexp.MustCompile(`'[^']*'`)
	// rejectedLine matches what apply.sh prints before the router's reason.
	rejectedLine = regexp.MustCompile(`(?m)^(?:(?:(?:migrated )?config|commands) line \d+|dropped path|undoing): `)
)

// Summarize turns the script's output into a message. Of a long one it keeps the start, which holds the first
// fault, and the end, which holds the last line of a traceback.
func Summarize(log string) string {
	var lines []string
	for line := range strings.Lines(maskLog(strings.ToValidUTF8(log, "?"))) {
		if rejectedLine.MatchString(line) {
			line = unquoteWords(line)
		}
		if line = strings.Join(strings.Fields(line), " "); line != "" {
			lines = append(lines, line)
		}
	}
	summary := strings.Join(slices.Compact(lines), "; ")
	if len(summary) > maxSummary {
		summary = strings.ToValidUTF8(summary[:maxSummary/2]+" ... "+summary[len(summary)-maxSummary/2:], "")
	}
	return summary
}

// summarizeEach gives a message for each rejected line in the output of a dry run.
func summarizeEach(log string) []string {
	var messages []string
	starts := rejectedLine.FindAllStringIndex(log, -1)
	for i, start := range starts {
		end := len(log)
		if i+1 < len(starts) {
			end = starts[i+1][0]
		}
		messages = append(messages, Summarize(log[start[0]:end]))
	}
	return messages
}

// unquoteWords keeps only the quotes that a person would type.
func unquoteWords(line string) string {
	return quotedWord.ReplaceAllStringFunc(line, func(word string) string { return quote(word[1:len(word)-1], "'") })
}
