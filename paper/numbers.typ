// How figures are written as text.
#let fixed(number, decimals) = {
  let (whole, part, ..) = str(calc.round(number, digits: decimals)).split(".") + ("",)
  let grouped = whole.clusters().rev().chunks(3).map(array.join).join(",").rev()
  grouped + if decimals > 0 { "." + part + "0" * (decimals - part.len()) }
}

// Three significant digits, or two below 1.
#let short(number) = if number == 0 { "0" } else {
  let decimals(number) = {
    let order = calc.floor(calc.log(number))
    calc.max(0, if order < 0 { 1 } else { 2 } - order)
  }
  // Rounding may add a digit, as it does to 99.97.
  fixed(number, decimals(calc.round(number, digits: decimals(number))))
}

#let percent(share, decimals: 0) = fixed(100 * share, decimals) + "%"
#let ms(seconds) = short(1000 * seconds)
#let mib(bytes) = fixed(bytes / calc.pow(2, 20), 0)
#let exponent(count) = int(calc.round(calc.log(count, base: 2)))
