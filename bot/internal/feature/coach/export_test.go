package coach

// ReviewsAnHour lets a test reach the limit without making sixty reviews.
var ReviewsAnHour = &reviewsAnHour
