package formats

// A table of points has titles, perhaps a header that names the columns, and then a point in every row.
// Without a header, the first two columns are x and y.

import (
	"slices"
	"strings"
	"unicode"

	"gridwright/internal/wire"
)

// ReadPoints reads a table of beepers. The query says where the walk starts.
func ReadPoints(text []byte, query *wire.Query) (*wire.TourRequest, Lines, error) {
	file := newTourFile()
	start, _ := query.Take("start")
	startsFirst := start == "first"
	if start == "" {
		return nil, nil, wire.RefuseAt(wire.Invalid, wire.InQuery("start"), "start is missing; add ?start=X,Y, or ?start=first to start at the first row")
	}
	decimal, err := query.TakeChoice("decimal", "point", "comma")
	if err != nil {
		return nil, nil, err
	}
	t, err := openTable(text, scorePoints)
	if err != nil {
		return nil, nil, err
	}
	layout, err := findPointLayout(t.separator, t.sample())
	if err != nil {
		return nil, nil, err
	}
	layout.decimal = map[string]string{"point": ".", "comma": ","}[decimal]
	if err := file.readRows(t, layout, startsFirst); err != nil {
		return nil, nil, err
	}
	if !startsFirst {
		if file.request.Start, err = pointParameter("start", start); err != nil {
			return nil, nil, err
		}
	}
	return file.finish(query)
}

func (f *tourFile) readRows(t table, layout pointLayout, startsFirst bool) error {
	var sum wire.Point
	for r, ok := t.next(nil); ok && !f.faults.Full(); r, ok = t.next(r.cells) {
		if r.line <= layout.lastTitle {
			continue
		}
		beeper := layout.read(r, &f.faults)
		if beeper.Point == sum && (isTotal(r.at(0)) || isTotal(r.at(layout.id))) {
			f.faults.Add(wire.Invalid, r.place(), "this row holds the totals of the rows above it; remove it")
		}
		sum.X, sum.Y = sum.X+beeper.X, sum.Y+beeper.Y
		if startsFirst && f.request.Start == nil {
			f.request.Start = new(beeper.Point)
			f.origins.add("/start", r.line)
		} else if err := f.addBeeper(beeper, r.line); err != nil {
			return err
		}
	}
	return t.err
}

// pointLayout says where a table has its points.
type pointLayout struct {
	notation
	separator byte
	// lastTitle is the line of the last row above the points.
	lastTitle int
	x, y, id  int
	headed    bool
	// width is that of the header, or without one that of the first point's row.
	width int
}

// scorePoints prefers the separator that yields a header and points, and then one that at least splits rows.
func scorePoints(separator byte, sample []row) int {
	layout, _ := findPointLayout(separator, sample) // a layout with faults still shows how well the separator does
	score := 0
	if layout.headed {
		score += 8
	}
	for _, r := range sample {
		switch {
		case layout.holdsPoint(r):
			score += 4
		case len(r.cells) > 1 && separator != spaces:
			score++
		}
	}
	return score
}

func (l pointLayout) holdsPoint(r row) bool { return isNumber(r.at(l.x)) && isNumber(r.at(l.y)) }

// findPointLayout finds the header, and makes sure that no row which it leaves out could be a point.
func findPointLayout(separator byte, sample []row) (pointLayout, error) {
	layout := pointLayout{notation: notation{commasSeparate: separator == ','}, separator: separator, y: 1, id: -1}
	var err error
	titles := 0
	for i, r := range sample {
		if layout.holdsPoint(r) {
			if layout.headed {
				break
			}
			continue
		}
		if names := columnNames(separator, sample[i:]); findAxis(names, "x") != nil && findAxis(names, "y") != nil {
			if headed, fault := layout.withHeader(r, names); headed.x != headed.y {
				layout, err, titles = headed, fault, i
			}
		}
	}
	if !layout.headed {
		return layout.withoutHeader(sample)
	}
	if stray := slices.IndexFunc(sample[:titles], layout.holdsPoint); stray >= 0 {
		err = wire.RefuseAt(wire.Invalid, sample[stray].place(),
			"this row reads as a point but stands above the header on line %d; move it below, or remove it", layout.lastTitle)
	}
	return layout, err
}

func (l pointLayout) withHeader(header row, names []string) (pointLayout, error) {
	xs, ys := findAxis(names, "x"), findAxis(names, "y")
	l.headed, l.lastTitle, l.x, l.y, l.width = true, header.line, xs[0], ys[0], max(header.width, len(names))
	if l.separator == spaces {
		l.width = len(names)
	}
	for _, name := range []string{"label", "name", "id"} {
		if column := slices.Index(names, name); column >= 0 {
			l.id = column
		}
	}
	for _, columns := range [][]int{xs, ys} {
		if len(columns) > 1 {
			return l, wire.RefuseAt(wire.Invalid, header.place(), "columns %d and %d, %s and %s, name the same axis; rename one",
				columns[0]+1, columns[1]+1, wire.Quote(names[columns[0]]), wire.Quote(names[columns[1]]))
		}
	}
	return l, nil
}

const headerAdvice = "name the columns x and y in a header, or put x and y first in every row"

func (l pointLayout) withoutHeader(sample []row) (pointLayout, error) {
	first := slices.IndexFunc(sample, l.holdsPoint)
	if first < 0 {
		if len(sample) == 0 {
			return l, nil
		}
		table := sample[max(0, slices.IndexFunc(sample, func(r row) bool { return len(r.cells) > 1 }))]
		return l, wire.RefuseAt(wire.Invalid, table.place(), "found %s, and no row with a point; %s", table.quote(), headerAdvice)
	}
	l.width = sample[first].width
	for _, r := range sample[:first] {
		if l.couldBePoint(r) {
			break // reading it names its fault
		}
		if l.couldBeHeader(r, sample[first]) {
			return l, wire.RefuseAt(wire.Invalid, r.place(), "%s is neither a point nor a header with x and y; %s", r.quote(), headerAdvice)
		}
		l.lastTitle = r.line
	}
	if l.numbersItsRows(sample[first:]) {
		return l, wire.RefuseAt(wire.Invalid, sample[first].place(),
			"the first of these columns counts the rows, so it may be an id or x; add a header such as id,x,y or x,y,id")
	}
	return l, nil
}

// numbersItsRows reports that every row has three numbers, of which the first rises by one.
func (l pointLayout) numbersItsRows(rows []row) bool {
	const telling = 3
	first, _ := l.whole(rows[0].at(0))
	for i, r := range rows {
		if number, err := l.whole(r.at(0)); err != nil || number != first+int64(i) || !isNumber(r.at(2)) {
			return false
		}
	}
	return len(rows) >= telling
}

// couldBePoint tells a mistyped point, such as "5,five", "l,2" or "5;6" among commas, from a title.
func (l pointLayout) couldBePoint(r row) bool {
	words := r.words()
	if len(words) > max(l.width, 2) && (l.separator == spaces || len(r.cells) == 1) {
		return isNumber(words[0]) && isNumber(words[1])
	}
	return isNumber(r.at(0)) || isNumber(r.at(1)) || len(words) > 0 && isNumber(words[0]) && isNumber(words[len(words)-1])
}

// couldBeHeader tells a row with a word for each column from a title. Two words between spaces are a title.
func (l pointLayout) couldBeHeader(r, point row) bool {
	if len(r.cells) != len(point.cells) {
		return false
	}
	if l.separator == spaces {
		return len(r.cells) > 2 || strings.ContainsFunc(r.at(0), isDigit)
	}
	return len(r.cells) > 2 || !strings.Contains(r.at(0), " ")
}

// columnNames returns the first of some rows as lower-case words, without units: "Pos_X (mm)" gives "pos x".
func columnNames(separator byte, rows []row) []string {
	const longerThanAnyName = 64
	var names []string
	for _, c := range rows[0].cells {
		name := c.text()
		name = name[:min(len(name), longerThanAnyName)]
		unit := strings.IndexAny(name, "([")
		if unit == 0 && separator == spaces {
			continue
		} else if unit >= 0 {
			name = name[:unit]
		}
		names = append(names, letters(name))
	}
	// NumPy and gnuplot put "# " before a header.
	if separator == spaces && rows[0].at(0) == "#" && len(rows) > 1 && len(rows[1].cells) < len(names) {
		return names[1:]
	}
	return names
}

// letters returns the words of a text in lower case, between single spaces.
func letters(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) }), " ")
}

// axisNames frees x and y from names such as "posx" and "xcoord", and from the Cyrillic letters that look like them.
var axisNames = strings.NewReplacer("х", "x", "у", "y", "coordinate", " pos ", "coord", " pos ", "position", " pos ", "pos", " pos ")

// findAxis returns the columns that are named after an axis, or failing those the ones like "x coordinate" or "pos x".
func findAxis(names []string, axis string) []int {
	var exact, loose []int
	for column, name := range names {
		words := strings.Fields(axisNames.Replace(name))
		switch at := slices.Index(words, axis); {
		case at >= 0 && len(words) == 1:
			exact = append(exact, column)
		case at >= 0 && len(words) <= 3:
			loose = append(loose, column)
		}
	}
	if exact != nil {
		return exact
	}
	return loose
}

func (l pointLayout) read(r row, faults *wire.Faults) wire.Beeper {
	if l.shifted(r) {
		model := "the first point has"
		if l.headed {
			model = "the header has"
		}
		faults.Add(wire.Invalid, r.place(), "this row has %d cells but %s %d, so x and y are in doubt; put quotes around a cell that holds a separator",
			r.width, model, l.width)
		return wire.Beeper{}
	}
	coordinate := func(axis string, column int) int64 {
		value, err := l.whole(r.at(column))
		if r.at(column) == "" {
			faults.Add(wire.Invalid, r.place(), "%s is missing in %s; fill in column %d or remove the row", axis, r.quote(), column+1)
		} else if err != nil {
			faults.Add(codeOf(err), r.place(), "%s = %s %v", axis, wire.Quote(r.at(column)), err)
		}
		return value
	}
	beeper := wire.Beeper{Point: wire.Point{X: coordinate("x", l.x), Y: coordinate("y", l.y)}}
	if id := r.at(l.id); id != "" {
		beeper.ID = new(strings.Clone(unguard(id)))
	}
	return beeper
}

// shifted reports that a stray or missing separator, as in 1,250 or a name of two words, may have moved x and y.
func (l pointLayout) shifted(r row) bool {
	last := max(l.x, l.y)
	switch {
	case !l.headed:
		return r.width != l.width && isNumber(r.at(last+1))
	case len(r.cells) > l.width:
		// Words after the numbers are a remark.
		return isNumber(r.at(last+1)) || l.id > last && l.separator != spaces
	default:
		// Between spaces an empty cell leaves no trace.
		return l.separator == spaces && len(r.cells) < l.width && len(r.cells) > last && last > 1 && isNumber(r.at(0))
	}
}

// isTotal reports whether a text labels a row of sums.
func isTotal(text string) bool {
	const longerThanAnyLabel = 32
	return len(text) < longerThanAnyLabel &&
		slices.Contains([]string{"total", "totals", "subtotal", "grand total", "sum", "summe", "gesamt", "totale", "итого", "всего"}, letters(text))
}
