## Practice
