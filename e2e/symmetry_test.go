package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
)

func TestSymmetryShowsAClass(t *testing.T) {
	p := newPage(t).visit("/#symmetry")
	p.expect(".orbit-size", "8")
	p.expect(".class-count", "4,211,744") // OEIS A054247

	p.click(`[value="noughts"]`)
	p.expect(".class-count", "2,862")
	p.click(tab + `[name="clear"]`)
	p.expect(".orbit-size", "1")
	p.click(`[name="brush"][value="2"]`)
	p.click(".painter > :first-child")
	p.expect(".canonical", "000000002")
	p.expect(".orbit-size", "4")
	p.expect(".input-number", "Number 13,122")

	p.choose("group", "up_down")
	p.expect(".canonical", "000000200")
	p.expect(".transform code", "flip_up_down")
	p.choose("relabel", "1")
	p.expect(".transform span", "Flip upside down;Relabel 1→2, 2→1")
	assert.Regexp(t, `(?s)"word":"000000100".*"class_count":`, p.runCurl())

	p.click(".orbit > :first-child")
	p.expect(".painter", "000000100")
	p.expect(".status", "Canonical")
	p.fill("rows", "11")
	p.press(kb.Enter)
	p.expect(`[data-field="rows"] .fault`, "write a whole number from 1 to 10")
}

func TestSymmetryByKeyboard(t *testing.T) {
	p := newPage(t).visit("/")
	p.press(kb.Tab + kb.ArrowRight)
	p.await("location.hash", "#symmetry")
	p.click(`[value="noughts"]`)
	p.click(tab + `[name="clear"]`)
	p.press(kb.Tab + kb.ArrowRight + " " + kb.ArrowDown + "2" + kb.ArrowLeft + "7")
	p.expect(".painter", "010020000")
	p.expect(".canonical", "000020010")
	p.await("document.activeElement.ariaLabel", "Row 2, column 1: 0")
}
