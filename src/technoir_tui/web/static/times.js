// The server knows only the GM's time zone, and an online table may span several.

const twoDigits = (number) => String(number).padStart(2, "0");

export function showOwnTimes(root) {
  for (const element of root.querySelectorAll("time[datetime]")) {
    const time = new Date(element.dateTime);
    element.textContent = `${twoDigits(time.getHours())}:${twoDigits(time.getMinutes())}`;
  }
}
