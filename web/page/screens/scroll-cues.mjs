// Marks each list that has more below, for the styles to show. Phones and Macs hide a scroll bar until it is used.

export function markScrolling() {
  for (const list of document.querySelectorAll(".scrolls")) {
    list.classList.toggle("has-more", list.scrollTop + list.clientHeight < list.scrollHeight - 2);
  }
}

addEventListener("scroll", markScrolling, true);
addEventListener("resize", markScrolling);
document.addEventListener("load", markScrolling, true); // of a picture
