package parse

// pending is a comment that the parser has passed but not yet given to an owner.
type pending struct {
	Comment
	ownLine bool // no token stands before it on its line
}

// takeComments hands over the first n pending comments.
func (p *parser) takeComments(n int) []Comment {
	if n == 0 {
		return nil
	}
	taken := make([]Comment, n)
	for i := range taken {
		taken[i] = p.comments[i].Comment
	}
	p.comments, p.fresh = p.comments[n:], max(p.fresh-n, 0)
	return taken
}

// above takes every pending comment, for whatever starts at the next token.
func (p *parser) above() []Comment { return p.takeComments(len(p.comments)) }

// leading returns the trivia of whatever starts at the next token.
func (p *parser) leading() Trivia { return Trivia{Above: p.above(), BlankBefore: p.tok.blank} }

// trailing takes the comments that end the line of the previous token, and
// those from inside the statement that found no better place.
func (p *parser) trailing() []Comment { return p.trailingFrom(p.fresh) }

// trailingFrom takes n comments, and after them those that share a line with a token.
func (p *parser) trailingFrom(n int) []Comment {
	for n < len(p.comments) && !p.comments[n].ownLine {
		n++
	}
	taken := p.takeComments(n)
	for i := range taken {
		taken[i].BlankBefore = false
	}
	return taken
}
