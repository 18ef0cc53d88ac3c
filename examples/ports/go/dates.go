package dates

func HasExtraDay(y int) bool {
	return y%4 == 0 && (y%100 != 0 || y%400 == 0)
}
