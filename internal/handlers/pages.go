package handlers

func (s *Service) mountPages() {}
